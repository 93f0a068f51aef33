"""What became of some emails for one of their recipients."""

from collections.abc import Sequence

from sqlalchemy import select

from ledger.core import Transaction
from ledger.model import Operation, Recipient


def results_for(tx: Transaction, address: str, ops: Sequence[Operation]) -> dict[int, Recipient]:
    """By operation."""
    theirs = select(Recipient).where(Recipient.operation_seq.in_([op.seq for op in ops]))
    return {row.operation_seq: row for row in tx.session.scalars(theirs.filter_by(address=address))}
