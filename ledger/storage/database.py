"""Connections and transactions.

Writers take turns, on either database. Every rule is therefore checked against current data and
applied as one step: no cap can be raced, and there is no lock order to get wrong. Transactions
are short, and none is open during a request to a provider.
"""

import fcntl
import math
import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from ledger.clock import Clock
from ledger.errors import UnavailableError
from ledger.settings import Settings, SettingsError
from ledger.storage.rebuilding import safe_to_rebuild

TURN_TIMEOUT_SECONDS = 20
# PostgreSQL ends the session of a writer that stalls, so a frozen process cannot hold up the rest.
STALLED_WRITER_SECONDS = 5
LARGE_BODY_BYTES = 1_000_000
WRITERS_LOCK = int.from_bytes(b"sendledg")


class Database(ABC):
    def __init__(self, url: URL, clock: Clock, **options: Any) -> None:
        self.engine = create_engine(
            url, hide_parameters=True, pool_size=8, max_overflow=24, pool_timeout=10, **options
        )
        # A process writes on one connection, which so keeps its cache and never waits for readers.
        self._writer = create_engine(url, hide_parameters=True, pool_size=1, **options)
        self._clock = clock
        self._turn = threading.Lock()

    @property
    def location(self) -> str:
        return self.engine.url.set(query={}).render_as_string(hide_password=True)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with _reporting_outages(), self.engine.connect() as connection:
            self._begin_read(connection)
            yield connection

    def read_row(self, query: Executable, **values: object) -> Row[Any] | None:
        """A single statement is consistent by itself, and so spares the cost of a snapshot."""
        with _reporting_outages(), self.engine.connect() as connection:
            return connection.execute(query, values).first()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits durably on the way out, unless the block raised."""
        if not self._turn.acquire(timeout=TURN_TIMEOUT_SECONDS):
            raise UnavailableError("The database is too busy.")
        try:
            with _reporting_outages(), self._writer.connect() as connection:
                with self._take_turn(connection):
                    yield connection
                if connection.info.get("retiring"):
                    connection.invalidate()
        finally:
            self._turn.release()

    @contextmanager
    def overhaul(self) -> Iterator[Connection]:
        """A turn for work on whole tables, such as a migration. It waits, and lasts, at will."""
        with self._turn, _reporting_outages(), self._writer.connect() as connection:
            try:
                with self._take_long_turn(connection):
                    yield connection
            finally:
                connection.invalidate()  # and with it, whatever was relaxed

    def close(self) -> None:
        self.engine.dispose()
        self._writer.dispose()

    @abstractmethod
    def _begin_read(self, connection: Connection) -> None: ...

    @abstractmethod
    def _take_turn(self, connection: Connection) -> AbstractContextManager[None]:
        """Wait for the writers of other processes, then run and commit one transaction."""

    @abstractmethod
    def _take_long_turn(self, connection: Connection) -> AbstractContextManager[None]: ...


class Sqlite(Database):
    def __init__(self, path: Path, clock: Clock) -> None:
        self.path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # SQLite gives its other files the same mode
            self._door, self._desk = (
                os.open(f"{path}-{name}", os.O_RDONLY | os.O_CREAT, 0o600)
                for name in ("queue", "writer")
            )
        except OSError as error:
            raise UnavailableError(f"Cannot use {error.filename}: {error.strerror}.") from error
        options = {"isolation_level": None, "timeout": TURN_TIMEOUT_SECONDS}
        super().__init__(URL.create("sqlite", database=str(path)), clock, connect_args=options)
        for engine in (self.engine, self._writer):
            event.listen(engine, "connect", self._configure)

    @property
    def location(self) -> str:
        return str(self.path)

    def close(self) -> None:
        super().close()
        os.close(self._door)
        os.close(self._desk)

    @staticmethod
    def _configure(connection: Any, _record: object) -> None:
        connection.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA foreign_keys = ON;
            PRAGMA secure_delete = ON;
            PRAGMA journal_size_limit = 16000000;
        """)

    def _begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    @contextmanager
    def _take_turn(
        self, connection: Connection, patience: float = TURN_TIMEOUT_SECONDS
    ) -> Iterator[None]:
        # SQLite's own busy handler sleeps ever longer, and lets a busy process cut back in.
        # Here, whoever waits for the desk holds the door.
        _lock_file(self._door, patience)
        try:
            _lock_file(self._desk, patience)
        finally:
            fcntl.flock(self._door, fcntl.LOCK_UN)
        try:
            with connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield
        finally:
            fcntl.flock(self._desk, fcntl.LOCK_UN)

    @contextmanager
    def _take_long_turn(self, connection: Connection) -> Iterator[None]:
        # Or dropping a table, in order to rebuild it, would delete the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.commit()
        with self._take_turn(connection, math.inf), safe_to_rebuild(connection):
            yield


class Postgres(Database):
    def __init__(self, url: URL, clock: Clock) -> None:
        options = {"connect_timeout": 5, "tcp_user_timeout": 30_000, "keepalives_idle": 10}
        url = url.set(drivername="postgresql+psycopg")
        super().__init__(url, clock, pool_pre_ping=True, connect_args=options)

    def _begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        self._align_clock(connection)

    @contextmanager
    def _take_turn(self, connection: Connection) -> Iterator[None]:
        with connection.begin():
            # Read committed, whatever the server's default: a snapshot would predate the lock.
            connection.exec_driver_sql(f"""
                SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
                SET LOCAL idle_in_transaction_session_timeout = '{STALLED_WRITER_SECONDS}s';
                SET LOCAL lock_timeout = '{TURN_TIMEOUT_SECONDS}s';
                SELECT pg_advisory_xact_lock({WRITERS_LOCK})
            """)
            self._align_clock(connection)
            yield

    @contextmanager
    def _take_long_turn(self, connection: Connection) -> Iterator[None]:
        with connection.begin():
            connection.exec_driver_sql(f"""
                SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
                SELECT set_config(name, '0', true) FROM pg_settings WHERE name IN (
                    'idle_in_transaction_session_timeout', 'lock_timeout',
                    'statement_timeout', 'transaction_timeout'
                );
                SELECT pg_advisory_xact_lock({WRITERS_LOCK})
            """)
            self._align_clock(connection)
            yield

    def _align_clock(self, connection: Connection) -> None:
        self._clock.align(connection.exec_driver_sql("SELECT clock_timestamp()").scalar_one())


def _lock_file(descriptor: int, patience: float) -> None:
    """Polls, since a blocking lock would wait for ever on a process that is frozen."""
    give_up_at = time.monotonic() + patience
    while time.monotonic() < give_up_at:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.001)
    raise UnavailableError("Another process is holding the database.")


def retire_after_commit(connection: Connection) -> None:
    """Both drivers hold on to the largest value that a connection has carried."""
    connection.info["retiring"] = True


def open_database(settings: Settings, clock: Clock) -> Database:
    if settings.database_url is None:
        return Sqlite(settings.data_dir / "sendledger.db", clock)
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return Postgres(url, clock)
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Sqlite(Path(url.database).absolute(), clock)
    raise SettingsError("database_url: write postgresql://user@host/name or sqlite:///path.")


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except PoolTimeoutError as error:
        raise UnavailableError("The database is too busy.") from error
    except DBAPIError as error:
        if not (isinstance(error, OperationalError) or error.connection_invalidated):
            raise
        cause = str(error.orig).partition("\n")[0]
        raise UnavailableError(f"The database is unavailable: {cause}") from error
