"""The ledger and its transactions: what every rule is given to work with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from random import Random
from typing import Any, Self

from sqlalchemy import Connection, UpdateBase, bindparam, select
from sqlalchemy.orm import Session

from ledger.clock import Clock, WallClock
from ledger.errors import NotFoundError, UnavailableError
from ledger.formats.wire import storable
from ledger.model import Account, Attempt, Base, Entry, Installation, Operation
from ledger.model.states import Event
from ledger.providers.interface import Provider
from ledger.settings import Policy, Settings
from ledger.settings.setup import Setup
from ledger.storage.changes import take_changes
from ledger.storage.database import LARGE_BODY_BYTES, retire_after_commit
from ledger.storage.group_commit import GroupCommit, Item, Result
from ledger.storage.opening import open_database
from ledger.storage.schema import migrate
from ledger.storage.set_back import ClockWatch
from ledger.storage.sets import execute_for_each, insert_into
from ledger.storage.totals import LOCK_MICROSECONDS, PassingCounts, Totals

_Work = tuple[Callable[["Transaction", Sequence[Any]], Sequence[Any]], Any]

_ACCOUNTS = select(Account)
_OPERATIONS = select(Operation).where(Operation.seq.in_(bindparam("seqs"))).order_by(Operation.seq)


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

    def confirm_installation(self, tx: "Transaction", id: str) -> None:
        """A restore can put another ledger under a running process. Ids derive from its own."""
        if tx.installation_id != id:
            vars(self).pop("installation", None)
            raise UnavailableError("The ledger was replaced by a restore. Try again.")

    def prove_writable(self) -> None:
        """Raises UnavailableError unless a commit succeeds. A full disk still allows reads."""
        with self.write() as tx:
            tx.totals.count("readiness_checks")

    def count_in_passing(self, name: str) -> None:
        """For what anybody can cause, which must take no turn. A crash loses the last few."""
        self._in_passing.add(name)

    @contextmanager
    def read(self) -> Iterator["Transaction"]:
        with self.database.read() as connection, Session(connection, autoflush=False) as session:
            yield Transaction(self, connection, session)

    @contextmanager
    def write(self) -> Iterator["Transaction"]:
        with self.database.write() as turn, Session(turn.connection) as session:
            now = self._watch.begin_turn(turn.connection, self._longest_key_window)
            tx = Transaction(self, turn.connection, session, turn.installation_id, now)
            yield tx
            session.flush()
            for name, amount in self._in_passing.take().items():
                tx.totals.count(name, amount)
            if tx.totals.counts_anything:  # it rides along, and is never worth a write of its own
                held = self.database.take_time_under_lock()
                tx.totals.count(LOCK_MICROSECONDS, held // timedelta(microseconds=1))
            with self.database.ending(turn.connection):
                tx.flush()

    @contextmanager
    def overhaul(self) -> Iterator["Transaction"]:
        """A write with no time limit, for work on the whole ledger."""
        with self.database.overhaul() as connection, Session(connection) as session:
            tx = Transaction(self, connection, session)
            yield tx
            tx.flush()

    def write_together(
        self, write_all: Callable[["Transaction", Sequence[Item]], Sequence[Result]], item: Item
    ) -> Result:
        """Write one item, in a turn that is shared with whatever the other threads bring."""
        result: Result = self._group((write_all, item))
        return result

    def _write_group(self, group: Sequence[_Work]) -> list[Any]:
        """One turn for all kinds of work. With a turn each, one kind would hold the lock while
        the requests of another had the interpreter."""
        items = defaultdict(list)
        for write_all, item in group:
            items[write_all].append(item)
        results: dict[object, Iterator[Any]] = {}
        with self.write() as tx:
            for write_all in items:
                if results:
                    tx.catch_up()
                results[write_all] = iter(write_all(tx, items[write_all]))
        return [next(results[write_all]) for write_all, _ in group]

    def _longest_key_window(self) -> timedelta:
        windows = (provider.abilities.key_window for provider in self.providers.values())
        return max(filter(None, windows), default=timedelta(0))


class Transaction:
    """One consistent view of the ledger, at one moment."""

    def __init__(
        self,
        ledger: Ledger,
        connection: Connection,
        session: Session,
        installation_id: str | None = None,  # a writer learns it along with its turn
        now: datetime | None = None,
    ) -> None:
        self.installation_id = installation_id
        self.ledger = ledger
        self._setup = ledger.setup
        self.settings = self._setup.settings
        self.connection = connection
        self.session = session
        self.now = now or ledger.clock.now()
        self.totals = Totals(self.now)
        self._deferred: defaultdict[UpdateBase, list[dict[str, Any]]] = defaultdict(list)

    def operation(self, id: str) -> Operation:
        found = self.session.scalar(select(Operation).where(Operation.id == storable(id)))
        if found is None:
            raise NotFoundError("Email not found")
        return found

    def operations(self, seqs: Iterable[int]) -> list[Operation]:
        return list(self.session.scalars(_OPERATIONS, {"seqs": list(seqs)}))

    def policy(self, op: Operation) -> Policy:
        return self.settings.policy_for(op.category)

    def provider(self, name: str) -> Provider:
        return self._setup.provider(name)

    def account(self, provider: str) -> Account:
        if provider not in self._accounts:
            self._accounts[provider] = Account(provider=provider, failing=[])
            self.session.add(self._accounts[provider])
        return self._accounts[provider]

    @cached_property
    def _accounts(self) -> dict[str, Account]:
        return {account.provider: account for account in self.session.scalars(_ACCOUNTS)}

    def record(
        self,
        op: Operation,
        event: Event,
        *,
        actor: str | None = None,
        attempt: Attempt | None = None,
        note: str | None = None,
        facts: Mapping[str, object] | None = None,
    ) -> None:
        """Append to an operation's trail."""
        self.defer(
            insert_into(Entry),
            {
                "operation_seq": op.seq,
                "at": self.now,
                "event": event,
                "state": op.state,
                "reason": op.reason,
                "due_at": op.due_at,
                "actor": actor,
                "attempt_seq": attempt and attempt.seq,
                "note": note,
                "facts": facts,
            },
        )

    def insert(self, table: type[Base], rows: list[dict[str, Any]]) -> None:
        """Add rows that this transaction will not read back as objects."""
        execute_for_each(self.connection, insert_into(table), rows)
        if len(rows[-1].get("body", b"")) > LARGE_BODY_BYTES:
            retire_after_commit(self.connection)

    def defer(self, statement: UpdateBase, row: dict[str, Any]) -> None:
        """A write that can wait for the end, where each statement runs once for all its rows."""
        self._deferred[statement].append(row)

    def defer_changes(self) -> None:
        """Write the rows that have changed in sets. Every object loaded so far is then stale."""
        for statement, row in take_changes(self.session):
            self.defer(statement, row)
        vars(self).pop("_accounts", None)

    def catch_up(self) -> None:
        """Write all but the totals, in one trip, so that what follows can read it."""
        self.session.flush()  # first, since it reads the numbers of new rows
        with self.ledger.database.one_trip(self.connection):
            self._write_deferred()

    def flush(self) -> None:
        self.session.flush()
        self._write_deferred()
        self.totals.write(self.connection)
        self.totals = Totals(self.now)

    def _write_deferred(self) -> None:
        for statement, rows in self._deferred.items():
            execute_for_each(self.connection, statement, rows)
        self._deferred.clear()
