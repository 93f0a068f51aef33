"""Messages are queued in the transaction that makes them true, and delivered later."""

import json

from sqlalchemy import select

from ledger.core import Transaction
from ledger.model import Message, Operation

PEOPLE = ""  # in the place of an app's name


def encode(body: object) -> bytes:
    """In ASCII, which can spell whatever a provider wrote, even half of a surrogate pair."""
    return json.dumps(body, separators=(",", ":")).encode()


def enqueue(
    tx: Transaction, *, key: str, app: str, type: str, body: object, op: Operation | None = None
) -> None:
    """Does nothing if a message with this key has been queued before."""
    if tx.session.scalar(select(Message.seq).filter_by(key=key)):
        return
    message = Message(
        key=key,
        app=app,
        type=type,
        operation_seq=op and op.seq,
        body=encode(body),
        created_at=tx.now,
        due_at=tx.now,
    )
    tx.session.add(message)
