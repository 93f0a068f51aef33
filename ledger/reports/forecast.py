"""Where each cap stands, and when it will start to hold mail at the present pace."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ledger.core import Transaction
from ledger.limits.caps import NEARLY_REACHED, CapStanding, cap_standing
from ledger.settings import Priority

# One email in a period's first second is not a pace.
SHORTEST_SAMPLE = timedelta(minutes=5)


@dataclass(frozen=True)
class Forecast:
    standing: CapStanding
    reached: bool  # there is no room for mail that is not urgent
    reached_at: datetime | None  # None if it is reached already, or resets first

    @property
    def nearly_reached(self) -> bool:
        return self.standing.share_used >= NEARLY_REACHED


def forecasts(tx: Transaction) -> list[Forecast]:
    return [_forecast(tx, cap_standing(tx, cap)) for cap in tx.settings.cap]


def _forecast(tx: Transaction, standing: CapStanding) -> Forecast:
    policy = tx.settings.policy_for(standing.cap.category or "default")
    if not standing.room(Priority.NORMAL, tx.provider(policy.provider).abilities.price):
        return Forecast(standing, reached=True, reached_at=None)
    moment = _when_filled(tx, standing, standing.limit)
    if standing.raised and standing.raised.until < moment:
        moment = max(standing.raised.until, _when_filled(tx, standing, standing.cap.limit))
    return Forecast(standing, False, moment if moment < standing.period.end else None)


def _when_filled(tx: Transaction, standing: CapStanding, limit: int) -> datetime:
    """At the period's average pace so far. The period's end, if that comes first."""
    start, end = standing.period
    if not standing.used:
        return end
    left = limit * (1 - standing.kept_for_urgent / standing.limit) - standing.used
    seconds = max(tx.now - start, SHORTEST_SAMPLE).total_seconds() * left / standing.used
    return tx.now + timedelta(seconds=min(seconds, (end - tx.now).total_seconds()))
