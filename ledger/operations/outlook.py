"""What comes next for an operation, once the holds in force are taken into account."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from ledger.limits.holds import Hold, Holds
from ledger.model import Operation
from ledger.model.states import Next


@dataclass(frozen=True)
class Outlook:
    next: Next  # unlike the stored one, this can be `held`
    at: datetime | None  # when it is due, or when its hold lifts
    hold: Hold | None
    gives_up_at: datetime | None  # if that comes before `at`


Explain = Callable[[Operation, Outlook], str]  # the words are the dashboard's


def outlook(op: Operation, holds: Holds) -> Outlook:
    hold = holds.on_operation(op)
    at = hold.until if hold else op.due_at
    limit = op.give_up_at if op.in_doubt else holds.deadline_of(op)
    gives_up_at = limit if at and limit and limit <= at else None
    return Outlook(Next.HELD if hold else op.next, at, hold, gives_up_at)
