from datetime import timedelta

import pytest

from ledger.formats.times import format_duration, parse_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        "150ms": 0.15, "8s": 8, "10M": 600, "24h": 86_400, "30d": 2_592_000, "1h30m": 5400,
        " 10 Minutes ": 600, "1.5 hours": 5400, "1 day 2 h": 93_600, "0s": 0,
    }.items(),
)  # fmt: skip
def test_a_duration_is_read(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    "text", ["", "10", "m", "-5s", "1e9s", "3 months", "1h30", "9" * 400 + "d"]
)
def test_other_text_is_refused_with_examples(text):
    with pytest.raises(ValueError, match="such as 150ms"):
        parse_duration(text)


def test_a_duration_is_bounded():
    with pytest.raises(ValueError, match="at most 3650 days"):
        parse_duration("999999999999999w")


@pytest.mark.parametrize(
    ("seconds", "text"),
    {
        0: "0 s", 0.15: "150 ms", 0.9999: "1 s", 2.44: "2.4 s", 59.7: "1 min", 90: "1 min 30 s",
        600: "10 min", 3599.9: "1 h", 11_100: "3 h 5 min", 86_399: "1 day", 172_800: "2 days",
        180_000: "2 days 2 h", -30: "-30 s",
    }.items(),
)  # fmt: skip
def test_a_duration_is_shown_briefly(seconds, text):
    assert format_duration(timedelta(seconds=seconds)) == text
