"""Times in English, such as `tomorrow at 9am` or `Friday at 3pm ET`."""

import re
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from dateparser.date import DateDataParser
from dateparser.timezone_parser import pop_tz_offset_from_string

# The library would take these for winter time all the year round.
_AMERICAN = {
    "E": "America/New_York",
    "C": "America/Chicago",
    "M": "America/Denver",
    "P": "America/Los_Angeles",
}
_REGION = re.compile(
    r" (?:(?i:([ECMP])T|(Eastern|Central|Mountain|Pacific)(?: Time)?)|([A-Z][a-z]+/[\w/-]+))$"
)
# The library guesses at 03/04, and at a thirteenth month.
_UNCLEAR_DATE = re.compile(r"(?<![\d/.:-])\d\d?[/.-]\d|\d{4}[/.-](?:1[3-9]|[2-9]\d)\b")
_NAMES_AN_HOUR = re.compile(r"\bat \d|\d ?[ap]\.?m|\d:\d|(?:day|tomorrow) \d\d?$", re.IGNORECASE)


def parse_phrase(text: str, *, now: datetime) -> datetime:
    """The next such time, in UTC unless a zone is named. Raises ValueError rather than guess."""
    phrase, zone = _split_zone(text)
    if _UNCLEAR_DATE.search(phrase):
        raise ValueError("The day and the month cannot be told apart.")
    time = _read(phrase, now.astimezone(zone), prefer="current_period")
    return time if time > now else _read(phrase, now.astimezone(zone), prefer="future")


def _split_zone(text: str) -> tuple[str, tzinfo]:
    if region := _REGION.search(text):
        name = region[3] or _AMERICAN[(region[1] or region[2])[0].upper()]
        try:
            return text[: region.start()], ZoneInfo(name)
        except (KeyError, OSError):
            raise ValueError("There is no such time zone.") from None
    phrase, zone = pop_tz_offset_from_string(text)
    return phrase.strip(), zone or UTC


def _read(phrase: str, now: datetime, *, prefer: str) -> datetime:
    settings = {
        # It tells whether it read a time of day only by whether that differs from this one.
        "RELATIVE_BASE": now.replace(tzinfo=None, microsecond=1),
        "PREFER_DATES_FROM": prefer,
        "RETURN_TIME_AS_PERIOD": True,
        "TIMEZONE": "UTC",
    }
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(phrase)
    skipped_the_hour = found.period != "time" and _NAMES_AN_HOUR.search(phrase)
    if not found.date_obj or found.period in ("month", "year") or skipped_the_hour:
        raise ValueError("It does not name a day or a time.")
    time: datetime = found.date_obj.replace(microsecond=0)
    return (time if time.tzinfo else time.replace(tzinfo=now.tzinfo)).astimezone(UTC)
