"""What an app is told of its email, which it knows by one id however often it was resent."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.core import Transaction
from ledger.evidence import facts
from ledger.evidence.facts import Copy
from ledger.evidence.reach import copied_to, is_accepted, may_be_with_the_erased, reached_by
from ledger.model import Acceptance, Gap, Operation
from ledger.model.states import Ban, Next, State
from ledger.providers.interface import Delivery


class Answer(NamedTuple):
    speaker: Operation  # the copy that has got furthest
    delivery: Delivery | None  # set once it is known to have been accepted
    may_arrive: bool  # some copy is in doubt, or is still to be sent


def answers(tx: Transaction, ops: Sequence[Operation]) -> dict[int, Answer]:
    """An app may send anew on `failed`, so that is said only when nobody can have it or get it."""
    involved = [
        op.seq
        for op in ops
        if op.chain_id or op.in_doubt or op.delivery is Delivery.FAILED or op.ban is Ban.SUPPRESSED
    ]
    chains = facts.chains(tx, involved)
    return {op.seq: _of_chain(tx, chains[op.seq]) if op.seq in chains else _plain(op) for op in ops}


def _plain(op: Operation) -> Answer:
    delivery = (op.delivery or Delivery.SENT) if op.state is State.COMPLETED else None
    return Answer(op, delivery, may_arrive=op.next is Next.AUTOMATIC)


def _of_chain(tx: Transaction, copies: Sequence[Copy]) -> Answer:
    speaker = max(copies, key=lambda copy: (_progress(copy), copy.seq))
    op = tx.session.get_one(Operation, speaker.seq)
    if _got_through(speaker):
        results = (*speaker.recipients.values(), *speaker.erased, op.unnamed_delivery)
        partial = next((r for r in results if r not in (None, Delivery.FAILED)), None)
        result = partial if op.delivery is Delivery.FAILED else op.delivery
        return Answer(op, result or Delivery.SENT, may_arrive=False)
    if copied_to(copies):
        return Answer(op, Delivery.SENT, may_arrive=False)
    if _may_arrive(speaker):
        return Answer(op, None, may_arrive=True)
    return _plain(op)


def _progress(copy: Copy) -> tuple[bool, ...]:
    known = copy.situation
    arrived = _got_through(copy)
    in_flight = known.next is Next.AUTOMATIC
    return arrived, _may_arrive(copy), in_flight, known.state is not State.CANCELLED


def _got_through(copy: Copy) -> bool:
    known = copy.situation
    accepted = is_accepted(known) or known.acceptance is Acceptance.PROVEN
    return accepted and (bool(reached_by([copy])) or may_be_with_the_erased(copy))


def _may_arrive(copy: Copy) -> bool:
    known = copy.situation
    return known.in_doubt or known.gap is Gap.RECEIPT_DENIED or known.next is Next.AUTOMATIC
