"""Making sure that an operation is never submitted again, without claiming more than is known."""

from ledger.core import Transaction
from ledger.model import Operation, Verdict
from ledger.model.states import CERTAINLY_UNSENT, Event, Next, Reason, State, Step
from ledger.operations.lifecycle import live_request, move
from ledger.operations.steps import person_step


def withdraw(
    tx: Transaction,
    op: Operation,
    why: Reason,
    *,
    actor: str | None = None,
    note: str | None = None,
) -> None:
    """Cancels what is certainly unsent. An unknown stays unknown, and is no longer replayed."""
    was_awaiting_approval = op.reason is Reason.AWAITING_APPROVAL
    if op.state is State.CANCELLED or (op.stop is why and not was_awaiting_approval):
        return
    op.forbid_sending(why)
    interrupted = drop_pending_request(tx, op, Verdict.OVERTAKEN)

    if op.state in CERTAINLY_UNSENT:
        step = Step(State.CANCELLED, Next.NONE, why)
    elif op.reason is Reason.AWAITING_TOKEN and why is Reason.CORRECTED:
        step = Step(op.state, Next.NONE, why)  # the new token has been issued
    elif op.state is State.UNKNOWN and op.next is not Next.NONE:
        step = person_step(op, why)
    elif was_awaiting_approval:
        step = Step(op.state, Next.PERSON, interrupted)
    else:  # in flight, where the outcome decides, or settled already
        tx.record(op, Event.WITHDRAWN, actor=actor, note=note or _LEFT_AS_IT_IS.get(why))
        return
    move(tx, op, step, Event.WITHDRAWN, actor=actor, note=note)


def drop_pending_request(tx: Transaction, op: Operation, verdict: Verdict) -> Reason:
    """Ends a resend request that still waits. Returns the reason that it had interrupted."""
    request = live_request(tx, op) if op.reason is Reason.AWAITING_APPROVAL else None
    if request is None:
        return op.reason
    request.verdict, request.decided_at = verdict, tx.now
    return request.interrupted


_LEFT_AS_IT_IS = {
    Reason.WITHDRAWN: "A cancel was asked for. It cannot undo a request that has left.",
    Reason.CORRECTED: "A newer version arrived.",
    Reason.TWIN_ACCEPTED: "Another copy of this email was accepted.",
}
