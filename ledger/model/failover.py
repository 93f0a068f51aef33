"""Failover: a person's order to use the fallback provider, and the warning about each episode."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from ledger.model.base import Base, Seq
from ledger.model.sending import HoldKind
from ledger.model.warnings import BaseWarning, WarningKind


class Diversion(Base):
    """While it stands, mail goes by its fallback provider although its own is not held."""

    __tablename__ = "diversions"

    seq: Mapped[Seq]
    category: Mapped[str | None]  # None for all that have a fallback provider
    actor: Mapped[str]
    why: Mapped[str]
    since: Mapped[datetime]

    __table_args__ = ({"sqlite_autoincrement": True},)  # a stale page must not undo a newer one

    @property
    def scope(self) -> str:
        return self.category or "all"

    def covers(self, category: str) -> bool:
        return self.category in (None, category)


class FailoverWarning(BaseWarning):
    """Its provider is the one that the mail left, and its subject the one that took it."""

    cause: Mapped[HoldKind] = mapped_column(nullable=True)  # what began it
    diverted_by: Mapped[str | None]
    diverted_why: Mapped[str | None]
    trouble_since: Mapped[datetime] = mapped_column(nullable=True)
    kept_in_doubt: Mapped[int] = mapped_column(nullable=True)  # emails, which could not move
    cost: Mapped[int] = mapped_column(nullable=True)  # of those saved, in millionths

    __mapper_args__ = {"polymorphic_identity": WarningKind.FAILOVER}  # noqa: RUF012
