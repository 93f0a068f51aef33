"""The few facts that every page shows, in its badges and in the title of its tab."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.limits.pauses import pauses
from ledger.model import Headcount
from ledger.model.states import Next
from ledger.reports.flow.latest import Fate, Setback, setback
from ledger.sending.workers import live_workers
from ledger.warnings.senders import open_warnings


class Flow(StrEnum):
    """The answers to "is mail flowing?", the gravest first."""

    NO_WORKER = "no_worker"
    ACCOUNT_HELD = "account_held"
    PAUSED = "paused"
    FAILING = "failing"
    UNANSWERED = "unanswered"
    CAP_REACHED = "cap_reached"
    STALLED = "stalled"
    UNSTEADY = "unsteady"
    FLOWING_AND_HELD = "flowing_and_held"
    HELD = "held"
    FLOWING = "flowing"
    NEW = "new"


@dataclass(frozen=True)
class Trouble:
    stoppage: Flow | None  # the gravest answers, which take no look at the backlog
    setback: Setback | None
    for_people: int  # trial mail aside
    warnings: int


def trouble(tx: Transaction) -> Trouble:
    waiting = select(func.sum(Headcount.value)).filter_by(next=Next.PERSON, trial=False)
    latest = setback(tx)
    return Trouble(
        stoppage=_stoppage(tx, latest),
        setback=latest,
        for_people=int(tx.connection.scalar(waiting) or 0),
        warnings=len(open_warnings(tx)),
    )


def _stoppage(tx: Transaction, latest: Setback | None) -> Flow | None:
    if not live_workers(tx):
        return Flow.NO_WORKER
    if any(tx.account(name).hold for name in tx.ledger.providers):
        return Flow.ACCOUNT_HELD
    if any(not (pause.app or pause.category) for pause in pauses(tx)):
        return Flow.PAUSED
    if not (latest and latest.total):
        return None
    return Flow.UNANSWERED if latest.failures[0].fate is Fate.UNANSWERED else Flow.FAILING
