"""Periods and send windows in local time. Instants go in and come out in UTC."""

from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ledger.settings import Cap, SendWindow
from ledger.settings.policy import WEEKDAYS


class Period(NamedTuple):
    start: datetime
    end: datetime


def instant(day: date, zone: ZoneInfo, at: time = time(0)) -> datetime:
    return datetime.combine(day, at, zone).astimezone(UTC)


def day_period(day: date, zone: ZoneInfo) -> Period:
    """23 or 25 hours long when the clocks change."""
    return Period(instant(day, zone), instant(day + timedelta(days=1), zone))


def cap_period(cap: Cap, now: datetime, zone: ZoneInfo) -> Period:
    local = now.astimezone(zone)
    if cap.period == "hour":
        start = local.replace(minute=0, second=0, microsecond=0).astimezone(UTC)
        return Period(start, start + timedelta(hours=1))
    if cap.period == "day":
        return day_period(local.date(), zone)
    month = local.year * 12 + local.month - 1
    if local.date() < _billing_date(month, cap.billing_day):
        month -= 1
    return Period(*(instant(_billing_date(m, cap.billing_day), zone) for m in (month, month + 1)))


def next_opening(window: SendWindow, now: datetime, zone: ZoneInfo) -> datetime | None:
    """When the window next opens, or None if it is open now."""
    today = now.astimezone(zone).date()
    overnight = timedelta(days=window.closes <= window.opens)
    days = (today + timedelta(days=offset) for offset in range(-1, 15))
    opens = next(
        instant(day, zone, window.opens)
        for day in days
        if WEEKDAYS[day.weekday()] in window.days
        and now < instant(day + overnight, zone, window.closes)
    )
    return opens if opens > now else None


def _billing_date(months_since_year_zero: int, billing_day: int) -> date:
    year, month = divmod(months_since_year_zero, 12)
    return date(year, month + 1, min(billing_day, monthrange(year, month + 1)[1]))
