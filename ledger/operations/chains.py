"""An email's other operations, and the request that would make one more."""

from sqlalchemy import select

from ledger.core import Transaction
from ledger.model import Operation, ResendRequest, Verdict


def chain(tx: Transaction, op: Operation) -> list[Operation]:
    """The other operations that carry the same email: its original and resends."""
    if op.chain_id is None:
        return []
    others = select(Operation).where(Operation.chain_id == op.chain_id, Operation.seq != op.seq)
    return list(tx.session.scalars(others.order_by(Operation.seq)))


def live_request(tx: Transaction, op: Operation) -> ResendRequest | None:
    return tx.session.scalar(
        select(ResendRequest).where(
            ResendRequest.operation_seq == op.seq,
            ResendRequest.verdict.in_([Verdict.PENDING, Verdict.APPROVED]),
        )
    )
