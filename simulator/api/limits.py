"""Counters behind the rate limit and the quotas."""

from collections import Counter, deque
from datetime import UTC, datetime, timedelta
from typing import Literal

Period = Literal["daily", "monthly"]
PERIODS: tuple[Period, ...] = ("daily", "monthly")


class RateWindow:
    def __init__(self) -> None:
        self._admitted: deque[datetime] = deque()

    def used(self, now: datetime, *, sliding: bool) -> int:
        opened = now - timedelta(microseconds=999_999) if sliding else now.replace(microsecond=0)
        while self._admitted and self._admitted[0] < opened:
            self._admitted.popleft()
        return len(self._admitted)

    def admit(self, now: datetime) -> None:
        self._admitted.append(now)


class Usage:
    """Recipients per UTC day and month."""

    def __init__(self) -> None:
        self._used: Counter[tuple[Period, datetime]] = Counter()

    def used(self, period: Period, now: datetime) -> int:
        return self._used[period, resets_at(period, now)]

    def charge(self, recipients: int, now: datetime) -> None:
        for period in PERIODS:
            self._used[period, resets_at(period, now)] += recipients


def resets_at(period: Period, now: datetime) -> datetime:
    midnight = now.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if period == "daily":
        return midnight + timedelta(days=1)
    return (midnight.replace(day=1) + timedelta(days=32)).replace(day=1)
