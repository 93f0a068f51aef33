"""The mail that the scheduler still has to send: what holds it, and how long it will take."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.limits.holds import Hold, Holds
from ledger.limits.pacing import PACE, rate_limit
from ledger.model import Headcount, Lane, Operation
from ledger.model.states import Next, Reason
from ledger.sending.batching import Candidate, batch_size
from ledger.sending.queue import due_lanes, head_of, in_lane


@dataclass
class Backlog:
    moving: int = 0
    scheduled: int = 0  # for later, so no part of the backlog
    trial: int = 0  # no part of it either
    held: Counter[Hold] = field(default_factory=Counter)
    takes: timedelta = timedelta(0)  # to send what is moving and held, holds aside
    cap_periods: dict[Hold, int] = field(default_factory=dict)  # to let all held mail through


def backlog(tx: Transaction, holds: Holds) -> Backlog:
    found = Backlog()
    under_cap: Counter[Hold] = Counter()  # in the cap's unit
    heads = {waiting.lane: head_of(tx, waiting) for waiting in due_lanes(tx)}
    for place in tx.session.scalars(
        select(Headcount).where(Headcount.next == Next.AUTOMATIC, Headcount.value > 0)
    ):
        if place.trial:
            found.trial += place.value
            continue
        lane = Lane(place.app, place.category, place.provider, place.state)
        later = place.value if place.reason is Reason.SCHEDULED else 0
        head = heads.get(lane)
        if later and head:
            later = _not_yet_due(tx, lane)
        due = place.value - later
        found.scheduled += later
        found.takes += timedelta(seconds=due / _emails_a_second(tx, lane, head))
        waits_its_turn = due and place.reason not in (Reason.IN_FLIGHT, Reason.FINAL_LOOKUP)
        if waits_its_turn and (hold := holds.on(lane, head.recipient_count if head else 1)):
            found.held[hold] += due
            if hold.cap:
                price = tx.provider(lane.provider).abilities.price
                under_cap[hold] += due * (1 if hold.cap.unit == "emails" else price)
        else:
            found.moving += due
    found.cap_periods = {
        hold: ceil(amount / hold.cap.limit)
        for hold, amount in under_cap.items()
        if hold.cap and hold.cap.limit
    }
    return found


def _emails_a_second(tx: Transaction, lane: Lane, head: Candidate | None) -> float:
    size = batch_size(head, tx.provider(lane.provider).abilities.batch_size) if head else 1
    return rate_limit(tx, lane.provider) * PACE * size


def _not_yet_due(tx: Transaction, lane: Lane) -> int:
    """Scheduled mail keeps its reason when it falls due, so the totals alone cannot tell."""
    later = select(func.count()).where(in_lane(lane), Operation.due_at > tx.now)
    scheduled = later.where(Operation.reason == Reason.SCHEDULED, ~Operation.trial)
    return tx.connection.execute(scheduled).scalar_one()
