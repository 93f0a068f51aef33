"""Caps, spend and the weekly summary, and raising a cap for a time."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from dashboard.context import current_ledger
from dashboard.pages.guard import current_actor, needs
from dashboard.pages.parts.amounts import read_limit
from dashboard.pages.parts.charts import Chart, Series
from dashboard.pages.parts.forms import posted
from ledger.errors import InvalidError
from ledger.formats.times import format_moment
from ledger.limits import caps
from ledger.model import Role, Spend
from ledger.reports.spend import usage
from ledger.reports.spend.by_day import Spending, Spent, spending
from ledger.reports.spend.forecast import forecasts
from ledger.reports.spend.weekly import weekly_summary
from ledger.reports.tallies import last_days

TONES = {Spend.CONFIRMED: "calm", Spend.UNCERTAIN: "warn", Spend.RESERVED: "quiet"}

blueprint = Blueprint("spend", __name__)


@blueprint.get("/spend")
def show(refusal: str | None = None) -> str:
    days, in_money = chosen_days(most=90), request.args.get("unit") != "emails"
    with current_ledger().read() as tx:
        report = spending(tx, last_days(tx, days))
        return render_template(
            "spend/page.html",
            forecasts=forecasts(tx),
            spending=report,
            daily=_daily_chart(report, in_money=in_money),
            usage=usage.usage(tx),
            read_error=tx.account(usage.PROVIDER).read_error,
            week=weekly_summary(tx),
            days=days,
            tones=TONES,
            refusal=refusal,
        )


@blueprint.post("/spend/raise")
@needs(Role.MANAGER)
def raise_cap() -> ResponseReturnValue:
    zone = current_ledger().settings.timezone
    key, why = posted("cap"), posted("why")
    try:
        with current_ledger().write() as tx:
            cap = caps.find_cap(tx, key)
            limit, until = read_limit(posted("limit"), cap), _read_end(posted("until"), zone)
            caps.raise_cap(tx, current_actor(), cap, limit=limit, until=until, why=why)
    except InvalidError as refusal:
        return show(str(refusal)), 422  # not a redirect, which would lose what was typed
    flash(f"The {cap.title} is {cap.format(limit)} until {format_moment(until, zone)}.")
    return redirect("/spend", 303)


def chosen_days(*, most: int) -> int:
    days = request.args.get("days", "30")
    if days not in map(str, range(1, most + 1)):
        raise InvalidError(f"“days” takes a number from 1 to {most:,}.")
    return int(days)


def _read_end(text: str, zone: ZoneInfo) -> datetime:
    try:
        typed = datetime.fromisoformat(text)
        end = typed.replace(tzinfo=typed.tzinfo or zone).astimezone(UTC)
        skipped = not typed.tzinfo and end.astimezone(zone).replace(tzinfo=None) != typed
    except (ValueError, OverflowError):
        raise InvalidError("Say when the raise ends, such as 2026-03-03 18:00.") from None
    if skipped:
        raise InvalidError(f"The clocks skip {typed:%H:%M} on that day in {zone}.")
    return end


def _daily_chart(report: Spending, *, in_money: bool) -> Chart:
    days, measure = report.by_day(), Spent.cost if in_money else Spent.emails
    return Chart(
        title="Estimated spend by day" if in_money else "Emails by day",
        labels=[f"{day:%a} {day.day} {day:%b}" for day in days],
        ticks=[f"{day.day} {day:%b}" for day in days],
        series=[
            Series(kind.capitalize(), tone, [measure(spent, kind) for spent in days.values()])
            for kind, tone in TONES.items()
        ],
        money=in_money,
    )
