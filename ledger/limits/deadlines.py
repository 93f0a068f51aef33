"""A policy's deadline, which must not run out on mail that its send window never let go.

A deadline that an app or a person gave is theirs, and none of this touches it.
"""

from datetime import datetime

from ledger.limits.calendar import next_closure
from ledger.model import Operation
from ledger.model.states import State
from ledger.settings import Settings


def policy_deadline(settings: Settings, category: str, start: datetime) -> datetime:
    """The first wait for the window does not count. Later ones do, so that mail still ages."""
    policy = settings.policy_for(category)
    deadline = start + policy.deadline
    closure = policy.send_window and next_closure(policy.send_window, start, settings.timezone)
    if closure and closure.start < deadline:
        return deadline + (closure.end - closure.start)
    return deadline


def count_from(settings: Settings, op: Operation, start: datetime) -> None:
    op.deadline, op.deadline_from = policy_deadline(settings, op.category, start), start
    op.deadline_is_fixed = False


def is_overtaken(settings: Settings, op: Operation) -> bool:
    """Whether its deadline falls in a closed window that was not reckoned with.

    That takes a reload, or a clock that was set back. The deadline then starts again.
    """
    window = settings.policy_for(op.category).send_window
    if window is None or op.deadline_from is None or op.state is not State.UNATTEMPTED:
        return False
    closure = next_closure(window, op.deadline, settings.timezone)
    is_closed = closure is not None and closure.start <= op.deadline
    return is_closed and op.deadline != policy_deadline(settings, op.category, op.deadline_from)
