"""Brings a database up to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from ledger.errors import ConflictError, UnavailableError
from ledger.storage.database import Database


def migrate(database: Database) -> None:
    """Safe to call from many processes at once: they take turns, and the first does the work."""
    try:
        with database.write() as connection:
            _upgrade(connection)
    except DatabaseError as error:
        raise UnavailableError(f"Cannot use {database.location}: {error.orig}") from error


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in known:
        raise ConflictError(
            f"This storage was written by a newer Sendledger (format {found}; this version reads "
            f"up to {known[0]}). Upgrade Sendledger. Nothing was changed."
        )
    if found != known[0]:
        command.upgrade(config, "head")
