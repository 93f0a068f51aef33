"""A clock that was set back while no process ran leaves no trace here. The provider's shows it."""

from contextlib import suppress
from datetime import timedelta

import structlog
from sqlalchemy import select

from ledger.core import Ledger
from ledger.limits.pacing import wait_for_read_slot
from ledger.model import Headcount
from ledger.model.states import Next, State
from ledger.providers.interface import ReadError
from ledger.storage.timers import age_doubt

TOLERANCE = timedelta(seconds=30)

_WITH_OPEN_DOUBT = select(Headcount.provider).where(
    Headcount.state.in_([State.UNKNOWN, State.SENDING]),
    Headcount.next != Next.NONE,
    Headcount.value > 0,
)

log = structlog.get_logger()


def check_against_providers(ledger: Ledger) -> None:
    """Where ours is behind, their key windows may be further on than we think, by that much."""
    with ledger.read() as tx:
        providers = set(tx.connection.scalars(_WITH_OPEN_DOUBT))
    behind = max((_behind(ledger, provider) for provider in providers), default=timedelta(0))
    if behind > TOLERANCE:
        seconds = round(behind.total_seconds())
        log.warning("clock_behind_provider", seconds=seconds)
        with ledger.write() as tx:
            age_doubt(tx.connection, seconds)


def _behind(ledger: Ledger, provider: str) -> timedelta:
    if reader := ledger.provider(provider).reader:
        with suppress(ReadError):  # a failed read never holds sending
            wait_for_read_slot(ledger, provider, lookup=True)
            if theirs := reader.time():
                return theirs - ledger.clock.now()
    return timedelta(0)
