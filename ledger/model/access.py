"""Who and what may use the ledger."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from ledger.model.base import Base, Key, Seq


class Role(StrEnum):
    """Each role may do all that the ones before it may."""

    VIEWER = "viewer"
    ONCALL = "oncall"
    MANAGER = "manager"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class Scope(StrEnum):
    SEND = "send"
    TRIAL = "trial"
    METRICS = "metrics"


class Installation(Base):
    """A single row, written by the first migration."""

    __tablename__ = "installation"

    id: Mapped[Key]  # part of every identity, since two installations may share a provider account
    cookie_secret: Mapped[str]
    settings_file: Mapped[str | None]  # with which it was last started


class User(Base):
    __tablename__ = "users"

    name: Mapped[Key]
    role: Mapped[Role]
    password_hash: Mapped[str]
    created_at: Mapped[datetime]
    disabled_at: Mapped[datetime | None]


class Login(Base):
    """A signed-in browser. Deleting the row signs it out."""

    __tablename__ = "logins"

    token_hash: Mapped[Key]
    user_name: Mapped[str] = mapped_column(ForeignKey("users.name"))
    expires_at: Mapped[datetime]


class LoginTry(Base):
    """A sign-in that has not succeeded, kept for as long as it counts towards the throttle."""

    __tablename__ = "login_tries"

    seq: Mapped[Seq]
    name_hash: Mapped[str]  # people type passwords into the name field
    source: Mapped[str]
    at: Mapped[datetime]

    __table_args__ = (Index("login_tries_by_time", "at"),)


class ApiKey(Base):
    __tablename__ = "api_keys"

    prefix: Mapped[Key]  # the start of the key, by which people name it
    key_hash: Mapped[str] = mapped_column(unique=True)
    app: Mapped[str]
    scope: Mapped[Scope]
    created_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]
