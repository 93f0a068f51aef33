"""Works out a turn's writes before the lock is taken.

A rehearsal runs the same code as the turn would, and keeps what it read and what it would write.
Under the lock, the reads are made again, unless nothing at all was written meanwhile. If they give
the same, so would the code, and its writes are made. If not, the code runs again. Either way the
rules go by current data.

Since the work may run twice, it must have no effect but through its transaction.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sqlalchemy import Connection, Integer, bindparam, column, select, text

from ledger.core.transaction import Transaction
from ledger.errors import UnavailableError
from ledger.storage import direct
from ledger.storage.direct import Found, Query, Ready
from ledger.storage.plain import Model, Plain
from ledger.storage.sets import insert_into

if TYPE_CHECKING:
    from ledger.core.ledger import Ledger

Result = TypeVar("Result")

FRESH_FOR = timedelta(milliseconds=100)  # since its writes bear its own time

# Every table that plain rows are added to has AUTOINCREMENT, and so a line here.
_LAST_NUMBER = (
    select(column("seq", Integer))
    .select_from(text("sqlite_sequence"))
    .where(column("name") == bindparam("table"))
)


class Work(Generic[Result]):
    """What a turn is to do, or a part of that."""

    def __init__(self, ledger: "Ledger", do: Callable[[Transaction], Result]) -> None:
        self._ledger, self._do = ledger, do
        self._rehearsed: tuple[_Rehearsal, Result] | None = None

    def rehearse(self, connection: Connection) -> None:
        """Only the turn can say that the ledger is unavailable, since a snapshot may be behind."""
        # The snapshot comes before the time is read, so that nothing in it is from a later time.
        with suppress(_NeedsTheLockError, UnavailableError), direct.snapshot(connection) as version:
            rehearsal = _Rehearsal(self._ledger, connection, version)
            result = self._do(rehearsal)
            rehearsal.finish()
            self._rehearsed = rehearsal, result

    def perform(self, tx: Transaction) -> Result:
        if self._rehearsed and self._rehearsed[0].holds_for(tx):
            rehearsal, result = self._rehearsed
            rehearsal.carry_out(tx)
            return result
        self._rehearsed = None  # or the bodies that it read would be held twice
        return self._do(tx)


class _NeedsTheLockError(Exception):
    pass


class _Rehearsal(Transaction):
    """It can read tuples, read and add plain rows, and defer writes. Anything else ends it."""

    def __init__(self, ledger: "Ledger", connection: Connection, version: direct.Version) -> None:
        super().__init__(ledger, connection, ledger.installation.id)
        self._version, self._expires_at = version, self.now + FRESH_FOR
        self._reads: list[tuple[Ready, Found]] = []
        self._ready: list[Ready] = []
        self._counters: Mapping[str, int] = {}

    @property
    def connection(self) -> Connection:
        raise _NeedsTheLockError

    def tuples(self, query: Query, **values: Any) -> Found:
        read = direct.ready_to_run(query, [values])
        found = direct.run(self._connection, *read)
        self._reads.append((read, found))
        return direct.converted(query, found)

    def insert_plain(
        self, kind: Plain[Model], rows: list[dict[str, Any]], reserved: Sequence[int] = ()
    ) -> list[Model]:
        return super().insert_plain(kind, rows, reserved or self._next_numbers(kind, len(rows)))

    def needs_its_turn_by(self, moment: datetime) -> None:
        self._expires_at = min(self._expires_at, moment)

    def finish(self) -> None:
        self._counters = self.totals.take_counters()  # the turn has some of its own to add
        writes = (*self._take_deferred(), *self.totals.writes(self.dialect))
        self._ready = [direct.ready_to_run(*write) for write in writes]

    def holds_for(self, tx: Transaction) -> bool:
        return (
            tx.installation_id == self.installation_id
            and tx.settings is self.settings
            and self.now <= tx.now <= self._expires_at
            and (direct.version(tx.connection) == self._version or self._reads_the_same(tx))
        )

    def carry_out(self, tx: Transaction) -> None:
        for write in self._ready:
            direct.run(tx.connection, *write)
        for name, amount in self._counters.items():
            tx.totals.count(name, amount)

    def _reads_the_same(self, tx: Transaction) -> bool:
        return all(direct.run(tx.connection, *read) == found for read, found in self._reads)

    def _next_numbers(self, kind: Plain[Model], count: int) -> range:
        """Whoever takes one of them first has changed what this read."""
        [(last,)] = self.tuples(_LAST_NUMBER, table=kind.table.__tablename__) or [(0,)]
        first = last + len(self._numbered.get(insert_into(kind.table), ())) + 1
        return range(first, first + count)
