"""When an email is due, and when it stops being worth sending.

Any time can be read, past or distant, because a late repeat must still find its operation.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ledger.formats.times import MAX_DURATION, parse_duration
from ledger.intake.fields import invalid

MAX_SCHEDULE = timedelta(days=30)


def parse_schedule(text: str, *, now: datetime) -> datetime:
    """Read an ISO 8601 time, a delay such as "in 1 hour", or a phrase in English."""
    with suppress(ValueError):
        if delay := re.fullmatch(r"in +(an? )?(.+)", text, re.IGNORECASE):
            return now + parse_duration(f"1 {delay[2]}" if delay[1] else delay[2])
        return _parse_time(text)
    from ledger.intake.phrases import parse_phrase  # its library is large, and most never need it

    with suppress(ValueError, OverflowError):
        return parse_phrase(text, now=now)
    raise invalid(
        "scheduled_at",
        "Use an ISO 8601 time such as `2030-01-31T09:00:00Z`, or English such as `in 1 hour` or "
        "`Friday at 3pm ET`.",
    )


def due_time(scheduled_at: datetime | None, *, now: datetime) -> datetime:
    if scheduled_at and scheduled_at - now > MAX_SCHEDULE:
        raise invalid("scheduled_at", f"It can be at most {MAX_SCHEDULE.days} days ahead.")
    return max(now, scheduled_at or now)


def parse_deadline(text: str, field: str, *, now: datetime) -> datetime | timedelta:
    """Read an ISO 8601 time, or a duration that counts from when the email is due."""
    with suppress(ValueError):
        if duration := parse_duration(text):
            return duration
    with suppress(ValueError):
        if (time := _parse_time(text)) - now <= MAX_DURATION:
            return time
    raise invalid(
        field,
        "Use an ISO 8601 time, or a duration above zero such as `10m`, "
        f"at most {MAX_DURATION.days} days ahead.",
    )


def _parse_time(text: str) -> datetime:
    """A time without an offset is in UTC."""
    time = datetime.fromisoformat(text.upper().partition("[")[0])  # Java adds [the zone's name]
    if not 1970 <= time.year < 9999:
        raise ValueError("The year is out of range.")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
