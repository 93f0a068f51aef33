"""The forms that a login has posted, and how each was answered."""

from typing import Any

from sqlalchemy import delete, update

from ledger.access.tokens import digest
from ledger.core import Transaction
from ledger.model import Login, PostedForm


def claim(tx: Transaction, token: str, fingerprint: str) -> PostedForm | None:
    """Returns the same form as it was posted earlier, or None if the caller is to act on it."""
    login = digest(token)
    earlier = tx.session.get(PostedForm, (login, fingerprint))
    if earlier is None and tx.session.get(Login, login) is not None:
        tx.session.add(PostedForm(login=login, fingerprint=fingerprint))
    return earlier


def answer(tx: Transaction, token: str, fingerprint: str, given: dict[str, Any]) -> None:
    mine = update(PostedForm).filter_by(login=digest(token), fingerprint=fingerprint)
    tx.session.execute(mine.values(answer=given))


def release(tx: Transaction, token: str, fingerprint: str) -> None:
    """Nothing came of it, so the same form may be tried again."""
    tx.session.execute(delete(PostedForm).filter_by(login=digest(token), fingerprint=fingerprint))
