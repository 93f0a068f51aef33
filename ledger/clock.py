"""Time, as something that is passed in."""

import time
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime: ...

    def sleep_until(self, moment: datetime) -> None: ...

    def align(self, shared: datetime) -> None:
        """Take note of the database's time, which every node goes by."""


def wait_is_over(until: datetime | None, now: datetime) -> bool:
    """For waits of minutes at most. A longer one can only come of a clock that was set back."""
    return until is None or not now < until < now + timedelta(minutes=15)


class WallClock:
    """Real time. Unlike a monotonic clock, it goes on while the machine is suspended."""

    def __init__(self) -> None:
        self._skew = timedelta(0)

    def now(self) -> datetime:
        return datetime.now(UTC) + self._skew

    def sleep_until(self, moment: datetime) -> None:
        time.sleep(max(0.0, (moment - self.now()).total_seconds()))

    def align(self, shared: datetime) -> None:
        self._skew = shared - datetime.now(UTC)


class ManualClock:
    """Time that moves only when told to, for the demo's history, drills and tests."""

    def __init__(self, start: datetime) -> None:
        self._now = start

    def now(self) -> datetime:
        return self._now

    def advance(self, by: timedelta) -> None:
        self._now += by

    def sleep_until(self, moment: datetime) -> None:
        self._now = max(self._now, moment)

    def align(self, shared: datetime) -> None:
        pass
