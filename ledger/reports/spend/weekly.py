"""A few figures for the last seven days, beside those of the week before."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from ledger.core import Transaction
from ledger.limits.calendar import Period, day_period
from ledger.limits.spend import tally_name
from ledger.model import Spend
from ledger.reports.spend.by_day import Spent
from ledger.reports.tallies import Source, last_days, tallied

WEEK = timedelta(days=7)

_TALLIES = (
    *("received", "keyless", "completed", "expired", "refused", "delivery.bounced", "duplicate"),
    *(tally_name(unit, spend) for unit in ("emails", "cost") for spend in Spend),
)


@dataclass(frozen=True, kw_only=True)
class Week:
    """Trial mail counts only towards `recipients` and `cost`, since it is billed."""

    since: datetime
    sent: int
    recipients: int
    cost: int
    rejected: int
    expired: int
    bounced: int  # recipients
    duplicates: int
    keyless: dict[str, float]  # the share of each app that has any


def last_two_weeks(tx: Transaction) -> tuple[Week, Week]:
    """The latest first. Today is not over, so the week before stops at the same time of day."""
    days, zone = last_days(tx, 14), tx.settings.timezone
    earlier, later = (day_period(day, zone).start for day in (days[0], days[7]))
    return (
        _week(tx, Period(later, day_period(days[-1], zone).end)),
        _week(tx, Period(earlier, min(later, tx.now - WEEK + timedelta.resolution))),
    )


def _week(tx: Transaction, period: Period) -> Week:
    sources = tallied(tx, _TALLIES, period)
    sums: Counter[str] = Counter()
    for counts in sources.values():
        sums.update(counts)
    return Week(
        since=period.start,
        sent=sums["completed"],
        recipients=Spent(sums).recipients(),
        cost=Spent(sums).cost(),
        rejected=sums["refused"],
        expired=sums["expired"],
        bounced=sums["delivery.bounced"],
        duplicates=sums["duplicate"],
        keyless=_keyless(sources),
    )


def _keyless(sources: dict[Source, Counter[str]]) -> dict[str, float]:
    apps: dict[str, Counter[str]] = {}
    for source, counts in sorted(sources.items()):
        apps.setdefault(source.app, Counter()).update(counts)
    return {app: n["keyless"] / n["received"] for app, n in apps.items() if n["keyless"]}
