"""The one way in which an operation's standing changes, with all that must change alongside."""

from sqlalchemy import select

from ledger.core import Transaction
from ledger.limits import spend
from ledger.model import Attempt, Operation, ResendRequest, Verdict
from ledger.model.states import (
    CERTAINLY_UNSENT,
    DOUBTED_BY_RESTORE,
    TRANSITIONS,
    Event,
    Next,
    Reason,
    State,
    Step,
)
from ledger.notifications import events
from ledger.operations import incidents


class IllegalTransitionError(Exception):
    """A bug: the code tried to claim something that the state table does not allow."""


def begin(tx: Transaction, op: Operation, *, actor: str, note: str | None = None) -> None:
    """Open the books on an operation that has just been inserted."""
    tx.totals.place(op, +1)
    tx.record(op, Event.RECEIVED, actor=actor, note=note)
    _arrange_lookups(tx, op)


def move(
    tx: Transaction,
    op: Operation,
    step: Step,
    event: Event,
    *,
    actor: str | None = None,
    attempt: Attempt | None = None,
    note: str | None = None,
) -> None:
    _check(op.state, step.state, event)
    was, was_next = op.state, op.next
    tx.totals.place(op, -1)
    _stand(tx, op, step)
    tx.totals.place(op, +1)
    tx.record(op, event, actor=actor, attempt=attempt, note=note)

    spend.follow(tx, op)
    incidents.join(tx, op)
    _arrange_lookups(tx, op)
    if op.state is not was and op.state in (State.COMPLETED, State.EXPIRED):
        tx.totals.note(op.state, op)
    if op.next is Next.PERSON and was_next is Next.AUTOMATIC:
        events.announce_stop(tx, op)
        if op.state in (State.REJECTED, State.UNATTEMPTED):
            tx.totals.note("refused", op)
    if op.is_resend and op.next is Next.NONE and op.state in CERTAINLY_UNSENT:
        _reopen_original(tx, op)


def live_request(tx: Transaction, op: Operation) -> ResendRequest | None:
    return tx.session.scalar(
        select(ResendRequest).where(
            ResendRequest.operation_seq == op.seq,
            ResendRequest.verdict.in_([Verdict.PENDING, Verdict.APPROVED]),
        )
    )


def chain(tx: Transaction, op: Operation) -> list[Operation]:
    """The other operations that carry the same email: its original and resends."""
    if op.chain_id is None:
        return []
    others = select(Operation).where(Operation.chain_id == op.chain_id, Operation.seq != op.seq)
    return list(tx.session.scalars(others.order_by(Operation.seq)))


def _check(before: State, after: State, event: Event) -> None:
    if event is Event.RESTORED:
        legal = before in DOUBTED_BY_RESTORE and after is State.UNKNOWN
    else:
        legal = after is before or after in TRANSITIONS[before]
    if not legal:
        raise IllegalTransitionError(f"{before} to {after}")


def _stand(tx: Transaction, op: Operation, step: Step) -> None:
    op.state, op.next, op.reason = step.state, step.next, step.reason
    op.due_at, op.give_up_at = step.due_at, step.give_up_at
    op.owner = (op.owner or tx.policy(op).owner) if step.next is Next.PERSON else None
    op.settled_at = tx.now if step.next is Next.NONE else None
    op.changed_at = tx.now


def _arrange_lookups(tx: Transaction, op: Operation) -> None:
    if op.state is State.SENDING and op.doubt_since:
        # A replay can send, so nothing that an earlier lookup saw or missed still holds.
        op.lookup_due_at = op.scan_seq = op.finding = op.finding_at = op.finding_note = None
        op.lookups = 0
    elif op.reason in (Reason.ACCEPTED, Reason.CLOSED) and (op.lookup_due_at or op.scan_seq):
        op.lookup_due_at = op.scan_seq = None
    elif (
        op.state is State.UNKNOWN
        and op.next is not Next.AUTOMATIC
        and op.reason is not Reason.CLOSED
    ):
        if not (op.finding or op.scan_seq):
            op.lookup_due_at = tx.now
    elif op.reason is Reason.FINAL_LOOKUP:
        for earlier in chain(tx, op):
            if earlier.in_doubt or earlier.id == op.follows_id:
                earlier.lookup_due_at = tx.now


def _reopen_original(tx: Transaction, resend: Operation) -> None:
    """A resend that ends unsent settles nothing, so its original needs a person again."""
    for original in chain(tx, resend):
        request = live_request(tx, original)
        if request and request.resend_id == resend.id:
            request.verdict = Verdict.OVERTAKEN
            if original.reason is Reason.RESENT and resend.reason is not Reason.TWIN_ACCEPTED:
                step = Step(original.state, Next.PERSON, request.interrupted)
                move(tx, original, step, Event.RESEND_DROPPED, note="The resend was never sent.")
