from datetime import UTC, datetime

import pytest

from ledger.errors import InvalidError
from ledger.intake.schedule import parse_schedule

NOW = datetime(2026, 7, 7, 2, tzinfo=UTC)  # a Tuesday, but Monday evening in New York


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("in an hour", "07 03:00"),
        ("In 60 min", "07 03:00"),
        ("in two hours", "07 04:00"),
        ("2026-07-08T09:00:00.000Z", "08 09:00"),
        ("2026-07-08 09:00+02:00", "08 07:00"),
        ("2026-07-08T09:00", "08 09:00"),
        ("2026-07-08T09:00+02:00[Europe/Paris]", "08 07:00"),
        ("2026-07-08 09:00:00 UTC", "08 09:00"),
        ("2026-07-08 09:00:00 -0500", "08 14:00"),
        ("Wed Jul 08 2026 09:00:00 GMT+0200 (Central European Summer Time)", "08 07:00"),
        ("1783501200000", "08 09:00"),
        ("tomorrow at 9am", "08 09:00"),
        ("tomorrow at 2am", "08 02:00"),
        ("tomorrow at 9am ET", "07 13:00"),
        ("tomorrow at 9am PDT", "07 16:00"),
        ("tomorrow at 9am Europe/Berlin", "08 07:00"),
        ("Friday at 3pm ET", "10 19:00"),
        ("on friday at 3 PM Pacific Time", "10 22:00"),
        ("Tuesday at 3pm", "07 15:00"),
        ("Tuesday at 1am", "14 01:00"),
        ("1am", "08 01:00"),
    ],
)
def test_a_schedule_is_read(text, due):
    assert parse_schedule(text, now=NOW) == datetime.fromisoformat(f"2026-07-{due}Z")


@pytest.mark.parametrize(
    "text",
    [
        "soon", "5", "may", "Invalid Date", "07/08/2026", "2026-13-01T00:00:00Z", "tomorrow at 9",
        "tomorrow at 25pm", "tomorrow at 9.30am", "tomorrow at 9am Mars/Olympus", "in 9999 years",
    ],
)  # fmt: skip
def test_what_would_take_a_guess_is_refused(text):
    with pytest.raises(InvalidError, match="`scheduled_at`"):
        parse_schedule(text, now=NOW)
