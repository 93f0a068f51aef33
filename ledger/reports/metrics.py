"""What a scrape reports, read from the durable totals and from the indexes of open work."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import InstrumentedAttribute

from ledger.core import Transaction
from ledger.limits.caps import CapStanding
from ledger.limits.holds import Holds
from ledger.limits.spend import tally_name
from ledger.model import Headcount, HoldKind, Lane, Message, Operation, Spend, Tally, Total
from ledger.model.states import Next, Reason, State
from ledger.notifications.posting import endpoints
from ledger.operations.steps import safe_span
from ledger.reports.flow.backlog import backlog
from ledger.sending.queue import due_lanes, head_of, in_lane
from ledger.sending.workers import last_pass_at, live_workers
from ledger.storage.totals import DAY, minutes
from ledger.warnings.senders import open_warnings

NEAR_KEY_WINDOW = 0.75  # of the part in which a replay is safe

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Readings:
    """Operations are counted without trial mail. Money is in millionths."""

    totals: Counter[str]
    by_state: Counter[State]
    by_next: Counter[Next]
    needing_person: Counter[State]
    pending_approvals: int
    held: Counter[HoldKind]
    holds_in_force: set[HoldKind]
    oldest_held: timedelta
    oldest_free: timedelta
    near_key_window: int
    past_key_window: int
    open_warnings: int
    unacknowledged_warnings: int
    spend: dict[Spend, int]
    caps: list[CapStanding]
    reads_failing: bool
    outbox_waiting: dict[str, int]  # by the app of each configured endpoint
    outbox_failing: dict[str, int]
    live_workers: int
    last_pass_at: datetime | None
    last_webhook_at: datetime | None


def take_readings(tx: Transaction) -> Readings:
    holds, warnings = Holds(tx), open_warnings(tx)
    held = _held(tx, holds)
    oldest_held, oldest_free = _oldest_due(tx, holds)
    by_next = _headcounts(tx, Headcount.next)
    by_next.update({Next.HELD: held.total(), Next.AUTOMATIC: -held.total()})
    past_key_window = _unknowns_beyond(tx, 1)
    return Readings(
        totals=Counter(dict(tx.connection.execute(select(Total.name, Total.value)).all())),
        by_state=_headcounts(tx, Headcount.state),
        by_next=by_next,
        needing_person=_headcounts(tx, Headcount.state, Headcount.next == Next.PERSON),
        pending_approvals=_headcounts(tx, Headcount.reason)[Reason.AWAITING_APPROVAL],
        held=held,
        holds_in_force=_holds_in_force(tx, holds) | set(held),
        oldest_held=oldest_held,
        oldest_free=oldest_free,
        near_key_window=_unknowns_beyond(tx, NEAR_KEY_WINDOW) - past_key_window,
        past_key_window=past_key_window,
        open_warnings=len(warnings),
        unacknowledged_warnings=sum(not warning.acknowledged_at for warning in warnings),
        spend={spend: _spend(tx, spend) for spend in Spend},
        caps=[holds.standing(cap) for cap in tx.settings.cap],
        reads_failing=any(tx.account(name).read_error for name in tx.ledger.providers),
        outbox_waiting=_outbox(tx, Message.due_at.is_not(None)),
        outbox_failing=_outbox(tx, Message.error.is_not(None)),
        live_workers=len(live_workers(tx)),
        last_pass_at=last_pass_at(tx),
        last_webhook_at=tx.account("resend").last_webhook_at,
    )


def _headcounts(
    tx: Transaction, by: InstrumentedAttribute[T], *where: ColumnElement[bool]
) -> Counter[T]:
    query = select(by, func.sum(Headcount.value)).where(~Headcount.trial, *where).group_by(by)
    return Counter({key: int(count) for key, count in tx.connection.execute(query)})


def _held(tx: Transaction, holds: Holds) -> Counter[HoldKind]:
    held: Counter[HoldKind] = Counter()
    for hold, count in backlog(tx, holds).held.items():
        held[hold.kind] += count
    return held


def _holds_in_force(tx: Transaction, holds: Holds) -> set[HoldKind]:
    """Those that stand whether or not any mail is waiting."""
    return {hold.kind for hold in holds.on_accounts()} | (
        {HoldKind.PAUSE} if holds.pauses else set()
    )


def _oldest_due(tx: Transaction, holds: Holds) -> tuple[timedelta, timedelta]:
    """How long mail has been due: behind a hold, and with nothing in its way."""
    held, free = [timedelta(0)], [timedelta(0)]
    for waiting in due_lanes(tx):
        since = tx.connection.scalar(
            select(Operation.due_at)
            .where(in_lane(waiting.lane), Operation.due_at <= tx.now, ~Operation.trial)
            .order_by(Operation.due_at)
            .limit(1)
        )
        if since:
            hold = holds.on(waiting.lane, head_of(tx, waiting).recipient_count)
            (held if hold else free).append(tx.now - since)
    return max(held), max(free)


def _unknowns_beyond(tx: Transaction, share: float) -> int:
    """Open unknowns that have used up this share of the time in which a replay is safe."""
    replaying = select(Headcount.app, Headcount.category).distinct()
    replaying = replaying.filter_by(next=Next.AUTOMATIC, state=State.UNKNOWN).where(
        Headcount.value > 0
    )
    count = 0
    for name, provider in tx.ledger.providers.items():
        if window := provider.abilities.key_window:
            cutoff = tx.now - safe_span(window) * share
            beyond = select(
                func.count().filter(
                    Operation.state == State.UNKNOWN,
                    Operation.provider == name,
                    Operation.doubt_since <= cutoff,
                    ~Operation.trial,
                )
            )
            # Each part follows an index of open work, which the index by state is not.
            parts = [Operation.owner.is_not(None)] + [
                in_lane(Lane(app, category, name, State.UNKNOWN)) & Operation.due_at.is_not(None)
                for app, category in tx.connection.execute(replaying)
            ]
            count += sum(tx.connection.execute(beyond.where(part)).scalar_one() for part in parts)
    return count


def _spend(tx: Transaction, spend: Spend) -> int:
    days = select(func.sum(Tally.value)).filter_by(
        name=tally_name("cost", spend), minutes=minutes(DAY)
    )
    return int(tx.connection.scalar(days) or 0)


def _outbox(tx: Transaction, condition: ColumnElement[bool]) -> dict[str, int]:
    query = select(Message.app, func.count()).where(condition).group_by(Message.app)
    counts = dict(tx.connection.execute(query).all())
    return {to.app: counts.get(to.app, 0) for to in endpoints(tx.settings)}
