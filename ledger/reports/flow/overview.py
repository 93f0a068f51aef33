"""Whether mail is flowing, and everything that says it is not."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from ledger.actions import bulk
from ledger.core import Transaction
from ledger.limits.caps import NEARLY_REACHED, CapStanding
from ledger.limits.holds import Hold, Holds
from ledger.model import Message, Pause, Run, SenderWarning
from ledger.reports.flow.backlog import Backlog, backlog
from ledger.reports.headcounts import count_by_state
from ledger.reports.search import Search
from ledger.sending.sender_warnings import open_warnings
from ledger.sending.workers import known_workers, live_workers
from ledger.states import State


@dataclass(frozen=True)
class FailingEndpoint:
    app: str  # empty for notices to people
    messages: int
    last_error: str | None
    next_try_at: datetime | None  # None once every message has been given up


@dataclass(frozen=True, kw_only=True)
class Overview:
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


def overview(tx: Transaction) -> Overview:
    holds = Holds(tx)
    accounts = [tx.account(name) for name in tx.ledger.providers]
    standings = map(holds.standing, tx.settings.cap)
    return Overview(
        workers=len(live_workers(tx)),
        last_pass_at=max((worker.last_pass_at for worker in known_workers(tx)), default=None),
        last_accepted_at=max(filter(None, (a.last_accepted_at for a in accounts)), default=None),
        account_holds=list(filter(None, map(holds.on_account, tx.ledger.providers))),
        read_errors=[account.read_error for account in accounts if account.read_error],
        pauses=holds.pauses,
        backlog=backlog(tx, holds),
        states=count_by_state(tx, Search()) or Counter(),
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
