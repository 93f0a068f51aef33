"""Whether mail is flowing, and everything that says it is not."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

from sqlalchemy import func, select

from ledger.actions import bulk
from ledger.core import Transaction
from ledger.limits.caps import NEARLY_REACHED, CapStanding
from ledger.limits.holds import Hold, Holds
from ledger.model import Attempt, HoldKind, Message, Pause, Run, SenderWarning
from ledger.model.states import State
from ledger.operations.search import Search
from ledger.providers.interface import Outcome
from ledger.reports.flow.backlog import Backlog, backlog
from ledger.reports.headcounts import count_by_state
from ledger.sending.workers import last_pass_at, live_workers
from ledger.warnings.senders import open_warnings

RECENTLY = timedelta(minutes=15)


class Flow(Enum):
    """The answer to "is mail flowing?": how grave it is, and its words."""

    NO_WORKER = "bad", "Mail is not being sent"
    ACCOUNT_HELD = "bad", "Mail is on hold"
    PAUSED = "warn", "Sending is paused"
    CAP_REACHED = "warn", "The account's cap is reached"
    BEING_REFUSED = "warn", "The latest mail was not accepted"
    FLOWING_AND_HELD = "held", "Mail is flowing, and some is held"
    HELD = "held", "Some mail is held"
    FLOWING = "ok", "Mail is flowing"
    NEW = "ok", "Ready for a first email"


@dataclass(frozen=True)
class FailingEndpoint:
    app: str  # empty for notices to people
    messages: int
    last_error: str | None
    next_try_at: datetime | None  # None once every message has been given up


@dataclass(frozen=True, kw_only=True)
class Overview:
    now: datetime
    latest_outcome: Outcome | None
    workers: int
    last_pass_at: datetime | None
    last_accepted_at: datetime | None
    account_holds: list[Hold]
    read_errors: list[str]
    pauses: list[Pause]
    backlog: Backlog
    states: Counter[State]
    warnings: list[SenderWarning]
    tight_caps: list[CapStanding]
    runs: list[Run]
    failing_endpoints: list[FailingEndpoint]

    @property
    def verdict(self) -> Flow:
        held = self.backlog.held
        flowing = self.last_accepted_at and self.now - self.last_accepted_at < RECENTLY
        failing = self.latest_outcome not in (None, Outcome.ACCEPTED)
        gravest_first = (
            (not self.workers, Flow.NO_WORKER),
            (any(h.kind is not HoldKind.THROTTLED for h in self.account_holds), Flow.ACCOUNT_HELD),
            (any(not (p.app or p.category) for p in self.pauses), Flow.PAUSED),
            (any(h.cap and not (h.cap.app or h.cap.category) for h in held), Flow.CAP_REACHED),
            (failing and not flowing, Flow.BEING_REFUSED),
            (held or self.pauses, Flow.FLOWING_AND_HELD if flowing else Flow.HELD),
            (self.states.total() or self.last_accepted_at, Flow.FLOWING),
        )
        return next((verdict for applies, verdict in gravest_first if applies), Flow.NEW)


def overview(tx: Transaction) -> Overview:
    holds = Holds(tx)
    accounts = [tx.account(name) for name in tx.ledger.providers]
    standings = map(holds.standing, tx.settings.cap)
    ended = select(Attempt.outcome).where(Attempt.outcome.is_not(None))
    return Overview(
        now=tx.now,
        latest_outcome=tx.connection.scalar(ended.order_by(Attempt.seq.desc()).limit(1)),
        workers=len(live_workers(tx)),
        last_pass_at=last_pass_at(tx),
        last_accepted_at=max(filter(None, (a.last_accepted_at for a in accounts)), default=None),
        account_holds=holds.on_accounts(),
        read_errors=[account.read_error for account in accounts if account.read_error],
        pauses=holds.pauses,
        backlog=backlog(tx, holds),
        states=count_by_state(tx, Search(trial=False)) or Counter(),
        warnings=open_warnings(tx),
        tight_caps=[standing for standing in standings if standing.share_used >= NEARLY_REACHED],
        runs=bulk.running(tx),
        failing_endpoints=_failing_endpoints(tx),
    )


def _failing_endpoints(tx: Transaction) -> list[FailingEndpoint]:
    query = (
        select(Message.app, func.count(), func.max(Message.seq), func.min(Message.due_at))
        .where(Message.error.is_not(None))
        .group_by(Message.app)
        .order_by(Message.app)
    )
    return [
        FailingEndpoint(app, count, tx.session.get_one(Message, latest).error, next_try_at)
        for app, count, latest, next_try_at in tx.connection.execute(query).all()
    ]
