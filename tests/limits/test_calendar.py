from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from ledger.limits.calendar import cap_period, next_opening
from ledger.settings import Cap, SendWindow

BERLIN = ZoneInfo("Europe/Berlin")  # clocks go forward on 29 March 2026, and back on 25 October
OFFICE = {"days": ["mon", "Friday"], "from": "8:00", "to": "20:00"}
NIGHT = {"days": ["sat"], "from": "22:00", "to": "06:00"}


def at(text):
    return text and datetime.fromisoformat(f"2026-{text}Z")


@pytest.mark.parametrize(
    ("cap", "now", "start", "end"),
    [
        ({"period": "day"}, "03-29T21:30", "03-28T23:00", "03-29T22:00"),
        ({"period": "day"}, "10-25T22:30", "10-24T22:00", "10-25T23:00"),
        ({"period": "hour"}, "10-25T00:30", "10-25T00:00", "10-25T01:00"),
        ({"period": "hour"}, "10-25T01:30", "10-25T01:00", "10-25T02:00"),
        ({"period": "month"}, "03-31T22:00", "03-31T22:00", "04-30T22:00"),
        ({"period": "month", "billing_day": 31}, "03-01T12:00", "02-27T23:00", "03-30T22:00"),
    ],
)
def test_cap_periods_follow_the_local_calendar(cap, now, start, end):
    assert cap_period(Cap(emails=1, **cap), at(now), BERLIN) == (at(start), at(end))


@pytest.mark.parametrize(
    ("window", "now", "opens"),
    [
        (OFFICE, "03-23T07:00", None),
        (OFFICE, "03-23T06:59", "03-23T07:00"),
        (OFFICE, "03-23T19:00", "03-27T07:00"),
        (OFFICE, "03-28T12:00", "03-30T06:00"),
        (NIGHT, "03-29T03:59", None),
        (NIGHT, "03-29T04:00", "04-04T20:00"),
        ({"days": ["sun"]}, "10-25T22:59", None),
        ({"from": "02:30", "to": "24:00"}, "03-29T00:30", "03-29T01:30"),
    ],
)
def test_send_windows_cross_midnight_and_clock_changes(window, now, opens):
    assert next_opening(SendWindow(**window), at(now), BERLIN) == at(opens)
