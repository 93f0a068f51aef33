"""What the delivery page says."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Filter, Input, Reply
from ledger.limits.reputation import Harm
from ledger.model import Facet, Fate, Role
from ledger.providers.bounces import DeliveryCause
from ledger.reports import delivery
from ledger.reports.tallies import last_days


class DeliveryQuery(Input):
    days: int = Field(default=7, ge=1, le=delivery.MOST_DAYS)
    """Today included."""
    by: Literal["category", "app", "sender", "mailbox"] = "category"
    only: Filter | None = None
    """The key of one part, which `days` is then about."""


class Figures(Reply):
    """In recipients. `permanent`, `transient` and `undetermined` add up to `bounced`."""

    recipients: int
    delivered: int
    delayed: int
    bounced: int
    permanent: int
    transient: int
    undetermined: int
    complained: int
    suppressed: int
    failed: int
    unreported: int


class DeliveryDay(Reply):
    day: date
    figures: Figures


class DeliveryPart(Reply):
    key: str
    figures: Figures
    is_climbing: bool
    """Its bounce rate since yesterday is at least twice that of the days before."""


class Coverage(Reply):
    provider: str
    learning: delivery.Learning
    figures: Figures


class Rate(Reply):
    provider: str
    harm: Harm
    days: int
    count: int
    accepted: int
    share: float
    limit: float
    near_limit: bool
    over_limit: bool


class DeliveryReport(Reply):
    since: datetime | None
    """Set where an upgrade means that the figures begin after the first day does."""
    total: Figures
    days: list[DeliveryDay]
    parts: list[DeliveryPart]
    causes: dict[DeliveryCause, int]
    coverage: list[Coverage]
    rates: list[Rate]


@route("GET", "/ops/delivery", Role.VIEWER)
def get_delivery(query: DeliveryQuery) -> DeliveryReport:
    """What became of accepted mail, and its rates against the provider's limits."""
    with current_ledger().read() as tx:
        days = last_days(tx, query.days)
        report = delivery.delivery_report(tx, days, Facet(query.by), only=query.only)
    return DeliveryReport(
        since=report.since,
        total=_shown(report.total),
        days=[DeliveryDay(day=day, figures=_shown(n)) for day, n in report.by_day.items()],
        parts=[DeliveryPart.of(part, figures=_shown(part.figures)) for part in report.parts],
        causes=dict(report.causes),
        coverage=[Coverage.of(heard, figures=_shown(heard.figures)) for heard in report.coverage],
        rates=[Rate.of(rate) for rate in report.rates],
    )


def _shown(figures: delivery.Figures) -> Figures:
    counts = {fate.value: figures.counts[fate] for fate in Fate if fate is not Fate.ACCEPTED}
    return Figures.of(figures, **counts)
