"""Adds to the durable totals, and sums them over a span of time."""

import threading
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Insert, and_, or_
from sqlalchemy.dialects import postgresql, sqlite

from ledger.model import Base, Facet, Fate, FateCount, Headcount, Operation, Tally, Total
from ledger.storage.direct import Rows
from ledger.storage.sets import execute_for_each

QUARTER = timedelta(minutes=15)
DAY = timedelta(days=1)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

LOCK_MICROSECONDS = "writers_lock.microseconds"

# Upper bounds, in seconds, of each histogram's buckets.
HISTOGRAMS = {
    "provider_latency": (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
    "time_to_acceptance": (0.25, 1, 5, 15, 60, 300, 1800, 7200, 86400),
}


class Totals:
    """The changes that one transaction makes to the totals, written just before it commits."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self._headcounts: Counter[tuple[Any, ...]] = Counter()
        self._tallies: Counter[tuple[str, datetime, str, str]] = Counter()
        self._counters: Counter[str] = Counter()
        self._fates: Counter[tuple[Any, ...]] = Counter()

    def place(self, op: Operation, change: int) -> None:
        """Count the operation into (+1) or out of (-1) the place where it stands."""
        key = (op.next, op.state, op.reason, op.app, op.category, op.provider, op.trial)
        self._headcounts[key] += change

    def note(self, name: str, op: Operation) -> None:
        """Count something that happened to an operation just now. Trial mail is left out."""
        if not op.trial:
            self.tally(name, op, 1, at=self._now)
            self.count(name)
            if op.warning_seq:
                self.count(f"warning.{op.warning_seq}.{name}")

    def tally(self, name: str, op: Operation, amount: int, *, at: datetime) -> None:
        self._tallies[name, at, op.app, op.category] += amount

    def count(self, name: str, amount: int = 1) -> None:
        self._counters[name] += amount

    def count_fate(self, key: tuple[Facet, date, str, str, Fate], change: int) -> None:
        self._fates[key] += change

    @property
    def counts_anything(self) -> bool:
        return any(self._counters.values())

    def observe(self, histogram: str, took: timedelta) -> None:
        seconds = max(0.0, took.total_seconds())
        bound = next((bound for bound in HISTOGRAMS[histogram] if seconds <= bound), "+Inf")
        self.count(f"{histogram}.{bound}")
        self.count(f"{histogram}.milliseconds", round(seconds * 1000))

    def take_counters(self) -> Counter[str]:
        taken, self._counters = self._counters, Counter()
        return taken

    def write(self, connection: Connection) -> None:
        for statement, rows in self.writes(connection.dialect.name):
            execute_for_each(connection, statement, rows)

    def writes(self, dialect: str) -> Iterator[tuple[Insert, Rows]]:
        tallies: Counter[tuple[Any, ...]] = Counter()
        for (name, at, app, category), amount in self._tallies.items():
            for grain in (QUARTER, DAY):
                tallies[name, minutes(grain), floor(at, grain), app, category] += amount
        counters = {(name,): amount for name, amount in self._counters.items()}
        for table, deltas in (
            (Headcount, self._headcounts),
            (Tally, tallies),
            (FateCount, self._fates),
            (Total, counters),
        ):
            if rows := _rows(table, deltas):
                yield _upsert(table, dialect), rows


def floor(moment: datetime, grain: timedelta) -> datetime:
    return _EPOCH + (moment - _EPOCH) // grain * grain


def minutes(grain: timedelta) -> int:
    return grain // timedelta(minutes=1)


def spanning(names: Collection[str], start: datetime, end: datetime) -> ColumnElement[bool]:
    """Picks the fewest tallies that cover the span: whole UTC days, and quarters at the edges."""
    first_day, last_day = floor(start + DAY - timedelta.resolution, DAY), floor(end, DAY)
    if first_day >= last_day:
        return of_grain(names, QUARTER, start, end)
    return or_(
        of_grain(names, QUARTER, start, first_day),
        of_grain(names, DAY, first_day, last_day),
        of_grain(names, QUARTER, last_day, end),
    )


def of_grain(
    names: Collection[str], grain: timedelta, start: datetime, end: datetime
) -> ColumnElement[bool]:
    return and_(
        Tally.name.in_(list(names)),
        Tally.minutes == minutes(grain),
        Tally.start >= start,
        Tally.start < end,
    )


def _rows(table: type[Base], deltas: Mapping[tuple[Any, ...], int]) -> Rows:
    keys = _keys_of(table)
    return [dict(zip(keys, key, strict=True), value=n) for key, n in deltas.items() if n]


@cache
def _keys_of(table: type[Base]) -> list[str]:
    return [column.name for column in table.__mapper__.primary_key]


@cache
def _upsert(table: type[Base], dialect: str) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_update(
        index_elements=table.__mapper__.primary_key,
        set_={"value": table.__table__.c.value + insert.excluded.value},
    )


class PassingCounts:
    """Counts that are not worth a turn. They wait in memory for this process's next one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: Counter[str] = Counter()

    def add(self, name: str) -> None:
        with self._lock:
            self._waiting[name] += 1

    def take(self) -> Counter[str]:
        with self._lock:
            taken, self._waiting = self._waiting, Counter()
        return taken
