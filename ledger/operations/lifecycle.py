"""Changes an operation's standing, with the trail, totals, spend and owner that go with it.

Only ledger.evidence calls this, since a change of standing can change what is known.
"""

from collections.abc import Mapping

from ledger.core import Transaction
from ledger.limits import spend
from ledger.model import Attempt, Operation
from ledger.model.states import (
    CERTAINLY_UNSENT,
    DOUBTED_BY_RESTORE,
    TRANSITIONS,
    Event,
    Next,
    State,
    Step,
)
from ledger.notifications import events
from ledger.operations import cases, incidents


class IllegalTransitionError(Exception):
    """A bug: the code tried to claim something that the state table does not allow."""


def change_standing(
    tx: Transaction,
    op: Operation,
    step: Step,
    event: Event,
    *,
    actor: str | None,
    attempt: Attempt | None,
    note: str | None,
    facts: Mapping[str, object] | None,
) -> None:
    _check(op, step, event, actor)
    was = Step(op.state, op.next, op.reason)
    owner = cases.follow(tx, op, step)
    tx.totals.place(op, -1)
    op.state, op.next, op.reason, op.owner = step.state, step.next, step.reason, owner
    op.due_at, op.give_up_at, op.changed_at = step.due_at, step.give_up_at, tx.now
    op.settled_at = tx.now if step.next is Next.NONE else None
    tx.totals.place(op, +1)
    tx.record(op, event, actor=actor, attempt=attempt, note=note, facts=facts)

    spend.follow(tx, op)
    incidents.join(tx, op, was)
    if op.state is not was.state and op.state in (State.COMPLETED, State.EXPIRED):
        tx.totals.note(op.state, op)
    if op.next is Next.PERSON and was.next is Next.AUTOMATIC:
        if _speaks_for_its_email(op):
            events.announce_stop(tx, op)
        if op.state in (State.REJECTED, State.UNATTEMPTED):
            tx.totals.note("refused", op)


def _speaks_for_its_email(op: Operation) -> bool:
    """Its app knows one id. Told that a resend or a copy is unsent, it would think that all are."""
    return not op.copy_of and (op.in_doubt or not op.is_resend)


def _check(op: Operation, step: Step, event: Event, actor: str | None) -> None:
    if event is Event.RESTORED:
        legal = op.state in DOUBTED_BY_RESTORE and step.state is State.UNKNOWN
    else:
        legal = step.state is op.state or step.state in TRANSITIONS[op.state]
    if not legal:
        raise IllegalTransitionError(f"{op.state} to {step.state}")
    told_failed = op.state in CERTAINLY_UNSENT and op.next is not Next.AUTOMATIC
    if told_failed and step.next is Next.AUTOMATIC and actor is None:
        raise IllegalTransitionError("its app may have sent it anew, so only a person may send it")
