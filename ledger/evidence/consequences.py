"""What one copy's fate means for the others of its chain. Pure."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations

from ledger.evidence.facts import Copy, Situation
from ledger.evidence.reach import failed_for, is_accepted, reached_by
from ledger.model import Acceptance
from ledger.model.states import Ban, Next, Reason, State


class Consequence(Enum):
    STOP = auto()  # another copy has reached one of its recipients
    IS_WELL = auto()  # what was reported failed, or denied, has turned out not to be
    IS_MADE_GOOD = auto()  # it did fail, but another copy got through
    NEEDS_A_PERSON = auto()  # somebody is owed it, and no other copy will see to that


def next_consequence(copies: Sequence[Copy]) -> tuple[int, Consequence] | None:
    """One at a time, since each changes the facts. Stopping comes first."""
    for decide in (_stop, _relieve, _reopen):
        for copy in copies:
            if found := decide(copy, [other for other in copies if other is not copy]):
                return copy.seq, found
    return None


def duplicates(copies: Sequence[Copy]) -> list[tuple[int, int]]:
    """The pairs that are known to have been accepted for the same recipient."""
    proven = [
        copy
        for copy in copies
        if is_accepted(copy.situation) or copy.situation.acceptance is Acceptance.PROVEN
    ]
    return [(a.seq, b.seq) for a, b in combinations(proven, 2) if reached_by([a]) & reached_by([b])]


def _stop(copy: Copy, others: list[Copy]) -> Consequence | None:
    known = copy.situation
    over = known.state in (State.COMPLETED, State.CANCELLED)
    if over or known.ban in (Ban.TWIN_ACCEPTED, Ban.CORRECTED):
        return None
    return None if reached_by(others).isdisjoint(copy.recipients) else Consequence.STOP


def _relieve(copy: Copy, others: list[Copy]) -> Consequence | None:
    known = copy.situation
    troubled = known.next is Next.PERSON and not known.awaits_a_copy
    if known.state is not State.COMPLETED or not (troubled or known.reason is Reason.RESENT):
        return None
    if not _missed(copy):
        return Consequence.IS_WELL
    return Consequence.IS_MADE_GOOD if troubled and _missed(copy) <= reached_by(others) else None


def _reopen(copy: Copy, others: list[Copy]) -> Consequence | None:
    known = copy.situation
    at_ease = known.reason in (Reason.ACCEPTED, Reason.TWIN_ACCEPTED) or known.awaits_a_copy
    if not (known.reason is Reason.RESENT or (known.state is State.COMPLETED and at_ease)):
        return None
    if any(other.situation.next is not Next.NONE for other in others):
        return None  # the end of that one brings another look
    heirs = [other for other in others if other.seq > copy.seq and _took_over(other.situation)]
    seen_to = reached_by(others).union(*(heir.recipients for heir in heirs))
    if known.reason is Reason.RESENT:
        seen_to |= copy.copied_to  # whom the resend left out for that reason
    return None if _missed(copy) <= seen_to else Consequence.NEEDS_A_PERSON


def _missed(copy: Copy) -> set[str]:
    """Those whom it is not known to have been accepted for."""
    return failed_for(copy) if is_accepted(copy.situation) else set(copy.recipients)


def _took_over(later: Situation) -> bool:
    """It left, so whatever became of it has been put before a person in its own name."""
    return later.state is State.COMPLETED or (later.in_doubt and later.ban is not Ban.TWIN_ACCEPTED)
