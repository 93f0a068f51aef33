"""Brings a database up to this version's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from ledger.errors import ConflictError, NotFoundError, UnavailableError
from ledger.storage.database import Database


def migrate(database: Database) -> None:
    """Safe to call from many processes at once: they take turns, and the first does the work."""
    with _naming(database), database.write() as connection:
        if not _is_current(connection):
            command.upgrade(alembic_config(connection), "head")


def require_current(database: Database) -> None:
    with _naming(database), database.read() as connection:
        if not _is_current(connection):
            raise NotFoundError(f"{database.location} holds no ledger of this version.")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


@contextmanager
def _naming(database: Database) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise UnavailableError(f"Cannot use {database.location}: {error.orig}") from error


def _is_current(connection: Connection) -> bool:
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in known:
        raise ConflictError(
            f"This storage was written by a newer Sendledger (format {found}; this version reads "
            f"up to {known[0]}). Upgrade Sendledger. Nothing was changed."
        )
    return found == known[0]
