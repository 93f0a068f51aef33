"""Reads and writes rows in sets, by the quickest way that each database has."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, UpdateBase, insert

from ledger.model import Base
from ledger.storage import direct
from ledger.storage.direct import Found, Query, Rows


def read_tuples(connection: Connection, query: Query, values: Mapping[str, Any]) -> Found:
    """A list among the values holds only whole numbers, or text without NUL."""
    if _is_sqlite(connection):
        return direct.read(connection, query, values)
    return connection.execute(query, values).all()


def execute_for_each(connection: Connection, statement: UpdateBase, rows: Rows) -> None:
    """The rows all have the same keys."""
    if _is_sqlite(connection):
        direct.write(connection, statement, rows)
    else:
        connection.execute(statement, rows)


def insert_numbered(connection: Connection, table: type[Base], rows: Rows) -> Sequence[int]:
    """Returns the number that each row was given."""
    if not _is_sqlite(connection):
        return connection.scalars(_insert_returning(table), rows).all()
    # One statement of many rows would copy every page that it touches to a temporary file.
    direct.write(connection, insert_into(table), rows)
    [(last,)] = direct.run(connection, "SELECT last_insert_rowid()")
    return range(last - len(rows) + 1, last + 1)


@cache
def insert_into(table: type[Base]) -> Insert:
    return insert(table).inline()  # or a single row would wait to be told its number


@cache
def _insert_returning(table: type[Base]) -> Insert:
    return insert(table).returning(*table.__mapper__.primary_key, sort_by_parameter_order=True)


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == direct.DIALECT.name
