"""The ledger and its transactions: what every rule is given to work with."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from random import Random
from typing import Any, Self

from sqlalchemy import Connection, insert, select
from sqlalchemy.orm import Session

from ledger.clock import Clock, WallClock
from ledger.errors import NotFoundError, UnavailableError
from ledger.formats.wire import storable
from ledger.model import Account, Attempt, Base, Entry, Installation, Operation
from ledger.model.states import Event
from ledger.providers.interface import Provider
from ledger.providers.unconfigured import Unconfigured
from ledger.settings import Policy, Settings
from ledger.storage.database import LARGE_BODY_BYTES, open_database, retire_after_commit
from ledger.storage.group_commit import GroupCommit, Item, Result
from ledger.storage.schema import migrate
from ledger.storage.totals import Totals

_insert_into = cache(insert)
_INSTALLATION_ID = select(Installation.id)


class Ledger:
    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock | None = None,
        random: Random | None = None,
        providers: Mapping[str, Provider] | None = None,
    ) -> None:
        self.settings = settings
        self.clock = clock or WallClock()
        self.random = random or Random()
        self.providers = providers or settings.connect_providers()
        self.database = open_database(settings, self.clock)
        self._groups: dict[object, GroupCommit[Any, Any]] = {}

    def __enter__(self) -> Self:
        """Open the storage, migrating it first if need be."""
        migrate(self.database)
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        for provider in self.providers.values():
            provider.close()
        self.database.close()

    def provider(self, name: str) -> Provider:
        return self.providers.get(name) or Unconfigured(name)

    @cached_property
    def installation(self) -> Installation:
        with self.read() as tx:
            return tx.session.scalars(select(Installation)).one()

    def confirm_installation(self, tx: "Transaction", id: str) -> None:
        """A restore can put another ledger under a running process. Ids derive from its own."""
        if tx.connection.scalar(_INSTALLATION_ID) != id:
            vars(self).pop("installation", None)
            raise UnavailableError("The ledger was replaced by a restore. Try again.")

    def prove_writable(self) -> None:
        """Raises UnavailableError unless a commit succeeds. A full disk still allows reads."""
        with self.write() as tx:
            tx.totals.count("readiness_checks")

    @contextmanager
    def read(self) -> Iterator["Transaction"]:
        with self.database.read() as connection, Session(connection, autoflush=False) as session:
            yield Transaction(self, connection, session)

    @contextmanager
    def write(self) -> Iterator["Transaction"]:
        with self.database.write() as connection, Session(connection) as session:
            tx = Transaction(self, connection, session)
            yield tx
            tx.flush()

    def write_together(
        self, write_all: Callable[["Transaction", Sequence[Item]], Sequence[Result]], item: Item
    ) -> Result:
        """Write one item, in a transaction shared with other threads that bring the same work."""

        def commit(items: Sequence[Item]) -> Sequence[Result]:
            with self.write() as tx:
                return write_all(tx, items)

        if write_all not in self._groups:
            self._groups.setdefault(write_all, GroupCommit(commit))
        result: Result = self._groups[write_all](item)
        return result


class Transaction:
    """One consistent view of the ledger, at one moment."""

    def __init__(self, ledger: Ledger, connection: Connection, session: Session) -> None:
        self.ledger = ledger
        self.settings = ledger.settings
        self.connection = connection
        self.session = session
        self.now = ledger.clock.now()
        self.totals = Totals(self.now)
        self._entries: list[dict[str, Any]] = []

    def operation(self, id: str) -> Operation:
        found = self.session.scalar(select(Operation).where(Operation.id == storable(id)))
        if found is None:
            raise NotFoundError("Email not found")
        return found

    def operations(self, seqs: Iterable[int]) -> list[Operation]:
        query = select(Operation).where(Operation.seq.in_(seqs)).order_by(Operation.seq)
        return list(self.session.scalars(query))

    def policy(self, op: Operation) -> Policy:
        return self.settings.policy_for(op.category)

    def provider(self, name: str) -> Provider:
        return self.ledger.provider(name)

    def account(self, provider: str) -> Account:
        if provider not in self._accounts:
            self._accounts[provider] = Account(provider=provider, failing=[])
            self.session.add(self._accounts[provider])
        return self._accounts[provider]

    @cached_property
    def _accounts(self) -> dict[str, Account]:
        return {account.provider: account for account in self.session.scalars(select(Account))}

    def record(
        self,
        op: Operation,
        event: Event,
        *,
        actor: str | None = None,
        attempt: Attempt | None = None,
        note: str | None = None,
    ) -> None:
        """Append to an operation's trail."""
        self._entries.append(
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
            }
        )

    def insert(self, table: type[Base], rows: list[dict[str, Any]]) -> None:
        """Add rows that this transaction will not read back as objects."""
        self.connection.execute(_insert_into(table), rows)
        if len(rows[-1].get("body", b"")) > LARGE_BODY_BYTES:
            retire_after_commit(self.connection)

    def flush(self) -> None:
        self.session.flush()
        if self._entries:
            self.insert(Entry, self._entries)
        self.totals.write(self.connection)
        self._entries, self.totals = [], Totals(self.now)
