"""A policy's deadline, which must not run out on mail that its send window never let go.

A deadline that an app or a person gave is theirs, and none of this touches it.
"""

from datetime import datetime
from typing import NamedTuple

from ledger.limits.calendar import next_closure, next_opening
from ledger.model import Operation
from ledger.model.states import State
from ledger.settings import Settings


class Term(NamedTuple):
    counts_from: datetime  # when it is due, or else the opening that it waits for
    deadline: datetime


def policy_term(settings: Settings, category: str, start: datetime) -> Term:
    """The first wait for the window does not count. Later ones do, so that mail still ages."""
    policy = settings.policy_for(category)
    deadline = start + policy.deadline
    closure = policy.send_window and next_closure(policy.send_window, start, settings.timezone)
    if closure and closure.start < deadline:
        return Term(closure.end, deadline + (closure.end - closure.start))
    return Term(start, deadline)


def count_from(settings: Settings, op: Operation, start: datetime) -> None:
    op.deadline_from, op.deadline = policy_term(settings, op.category, start)
    op.deadline_is_fixed = False


def is_overtaken(settings: Settings, op: Operation) -> bool:
    """Whether it runs out in a closed window, without the opening that it counted on.

    That takes a reload, or a clock that was set back. The deadline then starts again.
    """
    window = settings.policy_for(op.category).send_window
    if window is None or op.deadline_from is None or op.state is not State.UNATTEMPTED:
        return False

    def is_closed(at: datetime) -> bool:
        return next_opening(window, at, settings.timezone) is not None

    never_opened = op.deadline <= op.deadline_from or is_closed(op.deadline_from)
    return never_opened and is_closed(op.deadline)
