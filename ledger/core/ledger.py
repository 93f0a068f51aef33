"""One open ledger: its settings, its providers, and the ways to begin a transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, select

from ledger.clock import Clock, WallClock
from ledger.core.rehearsal import Work
from ledger.core.transaction import Transaction
from ledger.errors import UnavailableError
from ledger.model import Installation
from ledger.providers.interface import Provider
from ledger.settings import Settings
from ledger.settings.setup import Setup
from ledger.storage.group_commit import GroupCommit, Item, Result
from ledger.storage.opening import open_database
from ledger.storage.schema import migrate
from ledger.storage.set_back import ClockWatch
from ledger.storage.totals import LOCK_MICROSECONDS, PassingCounts

WriteAll = Callable[[Transaction, Sequence[Item]], Sequence[Result]]


class _Kind(NamedTuple):
    write_all: WriteAll[Any, Any]
    rehearse: bool

    def work(self, ledger: "Ledger", items: Sequence[Any]) -> Work[Sequence[Any]]:
        return Work(ledger, lambda tx: self.write_all(tx, items))


class Ledger:
    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock | None = None,
        random: Random | None = None,
        providers: Mapping[str, Provider] | None = None,
    ) -> None:
        self.setup = Setup(settings, providers or settings.connect_providers())
        self.clock = clock or WallClock()
        self.random = random or Random()
        self.database = open_database(settings, self.clock)
        self._watch = ClockWatch(self.clock)
        self._in_passing = PassingCounts()
        self._group = GroupCommit(self._write_group)

    def __enter__(self) -> Self:
        """Open the storage, migrating it first if need be."""
        migrate(self.database)
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.setup.close()
        self.database.close()

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def providers(self) -> Mapping[str, Provider]:
        return self.setup.providers

    def provider(self, name: str) -> Provider:
        return self.setup.provider(name)

    def adopt(self, settings: Settings) -> None:
        """In one step. A transaction that has begun ends under the settings that it began with."""
        self.setup = self.setup.changed_to(settings, at=self.clock.elapsed())

    @cached_property
    def installation(self) -> Installation:
        with self.read() as tx:
            return tx.session.scalars(select(Installation)).one()

    def confirm_installation(self, tx: Transaction, id: str) -> None:
        """A restore can put another ledger under a running process. Ids derive from its own."""
        if tx.installation_id != id:
            raise UnavailableError("The ledger was replaced by a restore. Try again.")

    def prove_writable(self) -> None:
        """Raises UnavailableError unless a commit succeeds. A full disk still allows reads."""
        with self.write() as tx:
            tx.totals.count("readiness_checks")

    def count_in_passing(self, name: str) -> None:
        """For what anybody can cause, which must take no turn. A crash loses the last few."""
        self._in_passing.add(name)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with self.database.read() as connection, closing(Transaction(self, connection)) as tx:
            yield tx

    @contextmanager
    def write(
        self, rehearsals: Iterable[Callable[[Connection], None]] = ()
    ) -> Iterator[Transaction]:
        with self.database.write(rehearsals) as (connection, installation_id):
            if (known := vars(self).get("installation")) and known.id != installation_id:
                vars(self).pop("installation", None)
            now = self._watch.begin_turn(connection, self._longest_key_window)
            with closing(Transaction(self, connection, installation_id, now, writes=True)) as tx:
                yield tx
                tx.flush_session()
                for name, amount in self._in_passing.take().items():
                    tx.totals.count(name, amount)
                if tx.totals.counts_anything:  # it rides along, and is never worth its own write
                    held = self.database.take_time_under_lock()
                    tx.totals.count(LOCK_MICROSECONDS, held // timedelta(microseconds=1))
                with self.database.ending(connection):
                    tx.flush()

    @contextmanager
    def overhaul(self) -> Iterator[Transaction]:
        """A write with no time limit, for work on the whole ledger."""
        with (
            self.database.overhaul() as connection,
            closing(Transaction(self, connection, writes=True)) as tx,
        ):
            yield tx
            tx.flush()

    def write_rehearsed(self, do: Callable[[Transaction], Result]) -> Result:
        """A turn of its own, for work that may run twice."""
        work = Work(self, do)
        with self.write([work.rehearse]) as tx:
            return work.perform(tx)

    def write_together(
        self, write_all: WriteAll[Item, Result], item: Item, *, rehearse: bool = False
    ) -> Result:
        """Write one item, in a turn that is shared with whatever the other threads bring."""
        result: Result = self._group((_Kind(write_all, rehearse), item))
        return result

    def _write_group(self, group: Sequence[tuple[_Kind, Any]]) -> list[Any]:
        """One turn for all kinds of work. With a turn each, one kind would hold the lock while
        the requests of another had the interpreter."""
        items = defaultdict(list)
        for kind, item in group:
            items[kind].append(item)
        # Only the first is spared reading again what it rehearsed.
        kinds = sorted(items, key=lambda kind: (kind.rehearse, len(items[kind])), reverse=True)
        work = {kind: kind.work(self, items[kind]) for kind in kinds}
        results: dict[_Kind, Iterator[Any]] = {}
        with self.write([work[kind].rehearse for kind in work if kind.rehearse]) as tx:
            for kind in work:
                if results:
                    tx.catch_up()
                results[kind] = iter(work[kind].perform(tx))
        return [next(results[kind]) for kind, _ in group]

    def _longest_key_window(self) -> timedelta:
        windows = (provider.abilities.key_window for provider in self.providers.values())
        return max(filter(None, windows), default=timedelta(0))
