"""Works out a turn's writes before the lock is taken.

A rehearsal runs the same code as the turn would, and keeps what it read and what it would write.
Under the lock, the reads are made again, unless nothing at all was written meanwhile. If they give
the same, so would the code, and its writes are made. If not, the code runs again. Either way the
rules go by current data.

Since the work may run twice, it must have no effect but through its transaction.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Generic

from sqlalchemy import Connection

from ledger.core.transaction import Transaction
from ledger.storage import direct
from ledger.storage.direct import Found, Query, Ready
from ledger.storage.group_commit import Item, Result

if TYPE_CHECKING:
    from ledger.core.ledger import Ledger

WriteAll = Callable[[Transaction, Sequence[Item]], Sequence[Result]]

FRESH_FOR = timedelta(milliseconds=100)  # since its writes bear its own time


class Work(Generic[Item, Result]):
    """The items of one kind that share a turn."""

    def __init__(
        self, ledger: "Ledger", write_all: WriteAll[Item, Result], items: Sequence[Item]
    ) -> None:
        self._ledger, self._write_all, self._items = ledger, write_all, items
        self._rehearsed: tuple[_Rehearsal, Sequence[Result]] | None = None

    def rehearse(self, connection: Connection) -> None:
        with suppress(_NeedsTheLockError):
            rehearsal = _Rehearsal(self._ledger, connection)
            results = self._write_all(rehearsal, self._items)
            rehearsal.finish()
            self._rehearsed = rehearsal, results

    def perform(self, tx: Transaction) -> Sequence[Result]:
        if self._rehearsed and self._rehearsed[0].holds_for(tx):
            rehearsal, results = self._rehearsed
            rehearsal.carry_out(tx)
            return results
        return self._write_all(tx, self._items)


class _NeedsTheLockError(Exception):
    pass


class _Rehearsal(Transaction):
    """It can read tuples and plain rows, and defer writes. Any other use of the ledger ends it."""

    def __init__(self, ledger: "Ledger", connection: Connection) -> None:
        super().__init__(ledger, connection, ledger.installation.id)
        self._version = direct.version(connection)
        self._reads: list[tuple[Query, dict[str, Any], Found]] = []
        self._ready: list[Ready] = []

    @property
    def connection(self) -> Connection:
        raise _NeedsTheLockError

    def tuples(self, query: Query, **values: Any) -> Found:
        found = super().tuples(query, **values)
        self._reads.append((query, values, found))
        return found

    def finish(self) -> None:
        self.defer_changes()
        self._ready = [direct.ready_to_run(*write) for write in self._deferred.items()]

    def holds_for(self, tx: Transaction) -> bool:
        return (
            tx.installation_id == self.installation_id
            and tx.settings is self.settings
            and self.now <= tx.now <= self.now + FRESH_FOR
            and (direct.version(tx.connection) == self._version or self._reads_the_same(tx))
        )

    def carry_out(self, tx: Transaction) -> None:
        for write in self._ready:
            direct.run(tx.connection, *write)
        tx.totals.add(self.totals)

    def _reads_the_same(self, tx: Transaction) -> bool:
        return all(tx.tuples(query, **values) == found for query, values, found in self._reads)
