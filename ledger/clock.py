"""Time, as something that is passed in."""

import time
from datetime import UTC, datetime, timedelta
from typing import Protocol

# Nobody means to sleep longer. Only a clock that has just been set back makes it seem so.
LONGEST_SLEEP = timedelta(seconds=20)


class Clock(Protocol):
    def now(self) -> datetime: ...

    def elapsed(self) -> timedelta:
        """Since some fixed moment. Setting the clock does not change it."""

    def sleep_until(self, moment: datetime) -> None: ...

    def align(self, shared: datetime, *, asked_at: timedelta) -> None:
        """Take note of the database's time, which every node goes by."""


def wait_is_over(until: datetime | None, now: datetime) -> bool:
    return until is None or until <= now


class WallClock:
    """Real time. Unlike a monotonic clock, it goes on while the machine is suspended."""

    def __init__(self) -> None:
        self._skew = timedelta(0)

    def now(self) -> datetime:
        return datetime.now(UTC) + self._skew

    def elapsed(self) -> timedelta:
        return timedelta(seconds=time.monotonic())

    def sleep_until(self, moment: datetime) -> None:
        if timedelta(0) < (wait := moment - self.now()) <= LONGEST_SLEEP:
            time.sleep(wait.total_seconds())

    def align(self, shared: datetime, *, asked_at: timedelta) -> None:
        """Moves no further than it must, so that a slow answer does not set it back."""
        local = datetime.now(UTC)
        latest = shared + (self.elapsed() - asked_at)
        self._skew = min(max(self._skew, shared - local), latest - local)


class ManualClock:
    """Time that moves only when told to, for the demo's history, drills and tests."""

    def __init__(self, start: datetime) -> None:
        self._now = start
        self._elapsed = timedelta(0)

    def now(self) -> datetime:
        return self._now

    def elapsed(self) -> timedelta:
        return self._elapsed

    def advance(self, by: timedelta) -> None:
        """A negative amount sets it back, which takes no time."""
        self._now += by
        self._elapsed += max(by, timedelta(0))

    def sleep_until(self, moment: datetime) -> None:
        self.advance(max(moment - self._now, timedelta(0)))

    def align(self, shared: datetime, *, asked_at: timedelta) -> None:
        pass
