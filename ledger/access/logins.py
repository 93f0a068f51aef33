"""Signing in and out, with a throttle that every node shares."""

import secrets
import unicodedata
from datetime import timedelta
from functools import cache

from argon2.exceptions import VerificationError
from sqlalchemy import delete, select

from ledger.access.audit import Actor, audit
from ledger.access.keys import digest
from ledger.access.users import active_user, hasher, user_name
from ledger.core import Ledger, Transaction
from ledger.errors import ForbiddenError
from ledger.model import Login, LoginTry, User

LOGIN_LASTS = timedelta(hours=12)
THROTTLE_WINDOW = timedelta(minutes=10)
# The tightest limit is on the pair, so that a stranger cannot easily lock on-call staff out.
TRIES_FOR_PAIR, TRIES_FOR_SOURCE, TRIES_FOR_NAME = 5, 30, 50


class ThrottledError(ForbiddenError):
    pass


def sign_in(ledger: Ledger, name: str, password: str, *, source: str) -> str:
    """Returns the token for the browser's cookie."""
    name_hash = digest(user_name(name))
    with ledger.write() as tx:
        _count_try(tx, name_hash, source)  # before the check, so parallel guesses count too
        user = active_user(tx, name)
    try:
        # An unknown name takes as long as a wrong password.
        hashed = user.password_hash if user else _nobodys_hash()
        hasher.verify(hashed, unicodedata.normalize("NFKC", password))
    except VerificationError:
        user = None
    if user is None:
        raise ForbiddenError("That name and password do not match.")
    with ledger.write() as tx:
        tx.session.execute(delete(LoginTry).filter_by(name_hash=name_hash, source=source))
        return open_login(tx, user)


def open_login(tx: Transaction, user: User) -> str:
    token = secrets.token_urlsafe(32)
    tx.session.execute(delete(Login).where(Login.expires_at <= tx.now))
    tx.session.add(
        Login(token_hash=digest(token), user_name=user.name, expires_at=tx.now + LOGIN_LASTS)
    )
    audit(tx, Actor(user.name, user.role), "sign_in", user.name)
    return token


def signed_in(tx: Transaction, token: str) -> Actor | None:
    found = tx.connection.execute(
        select(User.name, User.role)
        .join(Login)
        .where(Login.token_hash == digest(token), Login.expires_at > tx.now)
        .where(User.disabled_at.is_(None))
    ).first()
    return Actor(*found) if found else None


def sign_out(tx: Transaction, token: str) -> None:
    tx.session.execute(delete(Login).where(Login.token_hash == digest(token)))


def _count_try(tx: Transaction, name_hash: str, source: str) -> None:
    tx.session.execute(delete(LoginTry).where(LoginTry.at <= tx.now - THROTTLE_WINDOW))
    for_name = tx.session.scalars(select(LoginTry.source).filter_by(name_hash=name_hash)).all()
    for_source = tx.session.scalars(select(LoginTry.seq).filter_by(source=source)).all()
    if (
        for_name.count(source) >= TRIES_FOR_PAIR
        or len(for_source) >= TRIES_FOR_SOURCE
        or len(for_name) >= TRIES_FOR_NAME
    ):
        raise ThrottledError("Too many failed sign-ins. Wait ten minutes, then try again.")
    tx.session.add(LoginTry(name_hash=name_hash, source=source, at=tx.now))


@cache
def _nobodys_hash() -> str:
    return hasher.hash(secrets.token_hex())
