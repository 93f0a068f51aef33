"""Content holds reset links and codes, so seeing it takes an admin, and leaves a record."""

from typing import Any

from pydantic_core import from_json

from ledger.access.audit import Actor, audit
from ledger.core import Transaction
from ledger.errors import ConflictError
from ledger.model import Content, Operation, Role
from ledger.model.states import Event


def reveal(tx: Transaction, actor: Actor, op: Operation) -> dict[str, Any]:
    """The email, in Resend's shape."""
    actor.require(Role.ADMIN)
    content = tx.session.get(Content, op.seq)
    if content is None:
        raise ConflictError("Its content has been erased.")
    tx.record(op, Event.REVEALED, actor=actor.name)
    audit(tx, actor, "reveal", op.id)
    email: dict[str, Any] = from_json(content.body)
    return email
