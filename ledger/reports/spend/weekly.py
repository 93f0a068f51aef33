"""The last seven days, in a few sentences."""

from collections import Counter
from datetime import date

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.limits.calendar import Period, day_period
from ledger.model import Headcount, Spend
from ledger.model.states import Next, State
from ledger.reports.spend.by_day import spending
from ledger.reports.tallies import Source, last_days, tallied
from ledger.settings.policy import format_money

_TALLIES = (
    *("received", "keyless", "completed", "expired", "refused", "fallback"),
    *("delivery.delivered", "delivery.bounced", "resend", "duplicate"),
)


def weekly_summary(tx: Transaction) -> list[str]:
    """Trial mail counts towards the cost only."""
    days = last_days(tx, 7)
    first, last = (day_period(day, tx.settings.timezone) for day in (days[0], days[-1]))
    sources = tallied(tx, _TALLIES, Period(first.start, last.end))
    week: Counter[str] = sum(sources.values(), Counter())
    sentences = [
        f"{_count(week['completed'], 'email was', 'emails were')} sent{_cost(tx, days)}.",
        f"{_count(week['expired'], 'email', 'emails')} expired unsent, and "
        f"{_count(_still_unknown(tx), 'is', 'are', zero='none')} still unknown.",
        *_refused(week["refused"]),
        f"{_count(week['fallback'], 'email', 'emails')} went from a fallback sender.",
        f"{_count(week['delivery.delivered'], 'delivery was', 'deliveries were')} reported, and "
        f"{_count(week['delivery.bounced'], 'bounce', 'bounces')}.",
        f"{_count(week['resend'], 'resend was', 'resends were')} approved, and "
        f"{_count(week['duplicate'], 'duplicate is', 'duplicates are')} known.",
        *_keyless(sources),
    ]
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def _cost(tx: Transaction, days: list[date]) -> str:
    spent = spending(tx, days).total()
    if not spent.cost():
        return ""
    cost = f", at an estimated cost of {format_money(spent.cost())}"
    if uncertain := spent.cost(Spend.UNCERTAIN):
        return f"{cost}, of which {format_money(uncertain)} is uncertain"
    return cost


def _refused(count: int) -> list[str]:
    return (
        [f"{_count(count, 'email was', 'emails were')} refused, and went to a person."]
        if count
        else []
    )


def _still_unknown(tx: Transaction) -> int:
    """Of any age: an older one is no less in need of settling."""
    query = select(func.sum(Headcount.value)).where(
        Headcount.state == State.UNKNOWN, Headcount.next != Next.NONE, ~Headcount.trial
    )
    return int(tx.connection.scalar(query) or 0)


def _keyless(sources: dict[Source, Counter[str]]) -> list[str]:
    apps: dict[str, Counter[str]] = {}
    for source, counts in sorted(sources.items()):
        if counts["received"]:
            apps.setdefault(source.app, Counter()).update(counts)
    if not any(counts["keyless"] for counts in apps.values()):
        return ["Every email came with a key or an event."] if apps else []
    shares = ", ".join(f"{app} {_share(n['keyless'], n['received'])}" for app, n in apps.items())
    return [f"Keyless mail, which an app’s own retry would send twice, by app: {shares}."]


def _share(part: int, whole: int) -> str:
    """Rounding never turns a few into none, or most into all."""
    percent = round(100 * part / whole)
    if 0 < part < whole and percent in (0, 100):
        return "under 1%" if percent == 0 else "over 99%"
    return f"{percent}%"


def _count(number: int, one: str, many: str, *, zero: str = "no") -> str:
    return f"{number:,} {one if number == 1 else many}" if number else f"{zero} {many}"
