"""Keeps an operation's spend in step with what is known about it."""

from ledger.core import Transaction
from ledger.model import Operation, Spend
from ledger.model.states import State


def follow(tx: Transaction, op: Operation) -> None:
    """Reserve, confirm, keep or release. Spend stays in the period in which it was reserved."""
    standing = _standing(op)
    if standing is op.spend:
        return
    if op.spend:
        _book(tx, op, -1)
    else:
        op.spent_at = min(tx.now, op.deadline)  # a restore can put long-dead mail in doubt
        op.cost = price_of(tx, op)
    op.spend = standing
    if op.spend:
        _book(tx, op, +1)


def price_of(tx: Transaction, op: Operation) -> int:
    return op.sent_to * tx.provider(op.provider).abilities.price


def tally_name(unit: str, spend: Spend) -> str:
    return f"{unit}.{spend}"


def _standing(op: Operation) -> Spend | None:
    if op.state is State.COMPLETED:
        return Spend.CONFIRMED
    if op.in_doubt:
        return Spend.UNCERTAIN
    return Spend.RESERVED if op.state is State.SENDING else None


def _book(tx: Transaction, op: Operation, sign: int) -> None:
    assert op.spend
    assert op.spent_at
    for unit, amount in (("emails", op.sent_to), ("cost", op.cost)):
        tx.totals.tally(tally_name(unit, op.spend), op, sign * amount, at=op.spent_at)
