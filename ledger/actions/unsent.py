"""Actions on mail that is certainly unsent, none of which can duplicate."""

from datetime import timedelta

from ledger.access.audit import Actor
from ledger.actions.base import Action, Form
from ledger.core import Transaction
from ledger.errors import InvalidError
from ledger.formats.times import parse_duration
from ledger.model import Operation
from ledger.model.states import CERTAINLY_UNSENT, Event, Next, Reason, State
from ledger.operations.lifecycle import move
from ledger.operations.steps import send_step
from ledger.operations.withdrawal import withdraw

CANNOT_RECALL = "It has been accepted, and nothing can recall an accepted email."


class Retry(Action):
    name, label, done = "retry", "Retry", "Queued for another attempt."
    summary = "Sends it again under the same key. It was never accepted, so it cannot duplicate."
    spends = True

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if why := _not_stopped_unsent(op):
            return why
        return "It is past its deadline. Revive it instead." if op.deadline <= tx.now else None

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        op.attempts_left = max(op.attempts_left, 0) + 1
        _queue_again(tx, op, Event.RETRIED, actor, form)


class Revive(Action):
    name, label, done = "revive", "Revive", "Queued with a new deadline."
    summary = (
        "Gives it a new deadline and fresh attempts. Check that it is still worth sending, and "
        "that the app has not sent a new one meanwhile."
    )
    fields = ("deadline",)
    spends = True

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if why := _not_stopped_unsent(op):
            return why
        return "Its deadline has not passed. Retry it instead." if op.deadline > tx.now else None

    def validate(self, actor: Actor, form: Form) -> None:
        super().validate(actor, form)
        _new_deadline(form)

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        policy = tx.policy(op)
        op.deadline = tx.now + (_new_deadline(form) or policy.deadline)
        op.deadline_is_fixed, op.scheduled_at = True, min(op.scheduled_at or tx.now, tx.now)
        op.attempts_left, op.failures = policy.max_attempts, 0
        _queue_again(tx, op, Event.REVIVED, actor, form)


class Cancel(Action):
    name, label, done = "cancel", "Cancel", "It will not be submitted again."
    summary = (
        "Withdraws it for good. If it may already have been accepted, this only stops replays: "
        "it stays unknown."
    )
    fields = ("note",)

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if op.state is State.COMPLETED:
            return CANNOT_RECALL
        if op.next is Next.NONE:
            return "Nothing more will be sent."
        if op.state is State.UNKNOWN and op.next is Next.PERSON:
            return "It may have been accepted, and no replay is planned. Close it instead."
        return (
            "It has already been told to stop." if op.stop and op.next is not Next.PERSON else None
        )

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        withdraw(tx, op, Reason.WITHDRAWN, actor=actor.name, note=form.remark)


def _not_stopped_unsent(op: Operation) -> str | None:
    if op.state is State.COMPLETED:
        return "It has been accepted, and is never submitted again."
    if op.state not in CERTAINLY_UNSENT:
        return "It may have been accepted, so a new attempt could duplicate it."
    if op.next is Next.AUTOMATIC:
        return "It is already queued."
    return "It has been withdrawn or closed." if op.stop or op.next is Next.NONE else None


def _queue_again(tx: Transaction, op: Operation, event: Event, actor: Actor, form: Form) -> None:
    if op.reason is Reason.SENDER_REFUSED:
        op.fallback_from = None  # either sender may have been fixed, so start from its own
    step = send_step(op, Reason.RETRY, due_at=tx.now, now=tx.now)
    move(tx, op, step, event, actor=actor.name, note=form.remark)


def _new_deadline(form: Form) -> timedelta | None:
    if not form.deadline.strip():
        return None
    try:
        duration = parse_duration(form.deadline)
    except ValueError as error:
        raise InvalidError(str(error)) from None
    if not duration:
        raise InvalidError("The new deadline must be longer than nothing.")
    return duration
