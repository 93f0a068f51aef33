"""How much the ledger holds about one recipient, for an admin who is about to erase it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.model import Operation, Recipient
from ledger.model.states import Next
from ledger.privacy.erasure import recipient_key


class Footprint(NamedTuple):
    address: str
    emails: int
    unsettled: int
    shared: int  # with other recipients


def footprint(tx: Transaction, address: str) -> Footprint:
    key = recipient_key(address)
    counts = select(
        func.count(),
        func.count().filter(Operation.next != Next.NONE),
        func.count().filter(Operation.recipient_count > 1),
    ).join_from(Recipient, Operation)
    return Footprint(key, *tx.connection.execute(counts.where(Recipient.address == key)).one())


def results_for(tx: Transaction, address: str, ops: Sequence[Operation]) -> dict[int, Recipient]:
    """By operation, what became of it for this one recipient."""
    theirs = select(Recipient).where(Recipient.operation_seq.in_([op.seq for op in ops]))
    return {row.operation_seq: row for row in tx.session.scalars(theirs.filter_by(address=address))}
