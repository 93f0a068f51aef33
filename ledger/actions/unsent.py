"""Actions on mail that is certainly unsent."""

from datetime import timedelta

from ledger.actions.base import Deed, Form
from ledger.core import Transaction
from ledger.errors import InvalidError
from ledger.evidence.moves import move, withdraw
from ledger.formats.times import parse_duration
from ledger.limits import deadlines
from ledger.model.states import Ban, Event, Reason
from ledger.operations.steps import send_step


def retry(deed: Deed) -> None:
    deed.op.attempts_left = max(deed.op.attempts_left, 0) + 1
    _queue_again(deed, Event.RETRIED)


def revive(deed: Deed) -> None:
    op, now, policy = deed.op, deed.tx.now, deed.tx.policy(deed.op)
    if given := _new_deadline(deed.form):
        op.deadline, op.deadline_from, op.deadline_is_fixed = now + given, None, True
    else:
        deadlines.count_from(deed.tx.settings, op, now)
    op.scheduled_at = min(op.scheduled_at or now, now)
    op.attempts_left, op.failures = policy.max_attempts, 0
    _queue_again(deed, Event.REVIVED)


def cancel(deed: Deed) -> None:
    withdraw(deed.tx, deed.op, Ban.WITHDRAWN, actor=deed.actor, note=deed.form.remark)


def check_deadline(_tx: Transaction, form: Form) -> Form:
    _new_deadline(form)
    return form


def _queue_again(deed: Deed, event: Event) -> None:
    tx, op = deed.tx, deed.op
    if op.reason is Reason.SENDER_REFUSED:
        op.fallback_from = None  # either sender may have been fixed, so start from its own
    step = send_step(op, Reason.RETRY, due_at=tx.now, now=tx.now)
    move(tx, op, step, event, actor=deed.actor, note=deed.form.remark)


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
