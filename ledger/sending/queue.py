"""Chooses what to send next. The cost depends on the number of lanes, not on the backlog."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from sqlalchemy import ColumnElement, and_, asc, desc, func, select

from ledger.clock import wait_is_over
from ledger.core import Transaction
from ledger.limits.holds import Holds
from ledger.limits.pacing import rate_limit, send_slot
from ledger.model import Headcount, Lane, Operation
from ledger.model.states import Next, State
from ledger.sending import batching
from ledger.sending.breaker import has_room_in_flight

# How far down a lane to look for mail that fits under a cap, or that can share an envelope.
SEARCH_DEPTH = 1000

_LANE = (Headcount.app, Headcount.category, Headcount.provider, Headcount.state)
_WAITING = (
    select(
        *_LANE,
        func.sum(Headcount.value),
        select(Operation.due_at)
        .filter_by(app=_LANE[0], category=_LANE[1], provider=_LANE[2], state=_LANE[3])
        .where(Operation.due_at.is_not(None))
        .order_by(Operation.due_at)
        .limit(1)
        .scalar_subquery(),
    )
    .where(Headcount.next == Next.AUTOMATIC, Headcount.state != State.SENDING, Headcount.value > 0)
    .group_by(*_LANE)
)


@dataclass(frozen=True)
class Waiting:
    """A lane with mail that is due."""

    lane: Lane
    count: int  # of all its waiting mail, due or not
    since: datetime
    carried_over: bool = False
    newest_first: bool = False


def due_lanes(tx: Transaction) -> list[Waiting]:
    return [
        Waiting(Lane(app, category, provider, state), int(count), since)
        for app, category, provider, state, count, since in tx.connection.execute(_WAITING)
        if since and since <= tx.now
    ]


def in_lane(lane: Lane) -> ColumnElement[bool]:
    return and_(*(getattr(Operation, name) == value for name, value in lane._asdict().items()))


def head_of(tx: Transaction, waiting: Waiting) -> batching.Candidate:
    """The lane's next email, which speaks for the rest."""
    return tx.connection.execute(_front_of(waiting, tx.now).limit(1)).one()


def choose(tx: Transaction) -> list[int]:
    """The operations for the next request: none, one to replay, or those for a new envelope."""
    holds = Holds(tx)
    due = sorted(due_lanes(tx), key=lambda waiting: waiting.lane.provider)
    for provider, of_provider in groupby(due, lambda waiting: waiting.lane.provider):
        slot = send_slot(tx, provider)
        if slot is None or not has_room_in_flight(tx, provider):
            continue
        free = [waiting for waiting in of_provider if not holds.on_lane(waiting.lane)]
        probing = tx.account(provider).hold is not None
        in_order = _probe_order(tx, provider, free) if probing else _send_order(tx, holds, free)
        size = 1 if probing else _envelope_size(tx, provider, free)
        for waiting in in_order:
            room = holds.room(waiting.lane)
            with tx.connection.execute(_front_of(waiting, tx.now)) as front:
                fitting = (c for c in front if c.recipient_count <= room and c.give_up_at > slot)
                if waiting.lane.state is State.UNKNOWN:
                    chosen = batching.first_alone(fitting)
                elif probing:
                    chosen = batching.small_one(fitting)
                else:
                    chosen = batching.group(fitting, size=size, room=room, now=tx.now)
            if chosen:
                return chosen
    return []


def _send_order(tx: Transaction, holds: Holds, lanes: list[Waiting]) -> list[Waiting]:
    """Urgent first. Then replays, whose key window is running; then new mail; then leftovers."""
    return sorted(
        (part for waiting in lanes for part in _split_at_reset(tx, holds, waiting)),
        key=lambda part: (
            _rank(tx, part),
            part.lane.state is not State.UNKNOWN,
            part.carried_over,
            part.since,
        ),
    )


def _split_at_reset(tx: Transaction, holds: Holds, waiting: Waiting) -> Iterator[Waiting]:
    reset = holds.carried_over_before(waiting.lane)
    if reset is None or waiting.since >= reset:
        yield waiting
        return
    yield replace(waiting, carried_over=True)
    first_new = select(func.min(Operation.due_at)).where(
        in_lane(waiting.lane), Operation.due_at.between(reset, tx.now)
    )
    if since := tx.connection.scalar(first_new):
        yield replace(waiting, since=since)


def _probe_order(tx: Transaction, provider: str, lanes: list[Waiting]) -> list[Waiting]:
    """Replays in rotation, which risk nothing new. Now and then fresh mail, in case all are poison.

    Of fresh mail the newest goes, being the least likely to share the fault of what has failed.
    """
    account = tx.account(provider)
    replays, retries, untried = (
        sorted((w for w in lanes if w.lane.state is state), key=lambda w: w.since)
        for state in (State.UNKNOWN, State.REJECTED, State.UNATTEMPTED)
    )
    newest = [replace(waiting, newest_first=True) for waiting in reversed(untried)]
    fresh = sorted(newest, key=lambda waiting: _rank(tx, waiting)) + retries
    first = fresh if wait_is_over(account.fresh_probe_at, tx.now) else []
    return first + (replays + fresh if wait_is_over(account.probe_at, tx.now) else [])


def _rank(tx: Transaction, waiting: Waiting) -> int:
    return tx.settings.policy_for(waiting.lane.category).priority.rank


def _envelope_size(tx: Transaction, provider: str, lanes: list[Waiting]) -> int:
    """Batch only when more is due than a second's requests could carry singly."""
    budget = int(rate_limit(tx, provider))
    if sum(waiting.count for waiting in lanes) <= budget:
        return 1
    for waiting in lanes:
        due = select(Operation.seq).where(in_lane(waiting.lane), Operation.due_at <= tx.now)
        budget -= len(tx.connection.execute(due.limit(budget + 1)).all())
        if budget < 0:
            return tx.provider(provider).abilities.batch_size
    return 1


def _front_of(waiting: Waiting, now: datetime) -> batching.CandidateQuery:
    order = desc if waiting.newest_first else asc
    return (
        batching.CANDIDATES.where(in_lane(waiting.lane))
        .where(Operation.due_at.between(waiting.since, now))
        .order_by(order(Operation.due_at), order(Operation.seq))
        .limit(SEARCH_DEPTH)
    )
