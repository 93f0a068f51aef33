"""Runs one statement for many rows.

SQLAlchemy converts the values of each row in Python, which takes longer than SQLite does to write
it. So for SQLite they are converted a column at a time, and handed to the driver ready made.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter
from typing import Any

from sqlalchemy import Boolean, Connection, Enum, Insert, UpdateBase, insert
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.schema import ScalarElementColumnDefault
from sqlalchemy.types import TypeEngine

from ledger.model import Base

Rows = Sequence[Mapping[str, Any]]
_Column = Callable[[Rows], Iterable[Any]]

_SQLITE = sqlite.dialect()


def execute_for_each(connection: Connection, statement: UpdateBase, rows: Rows) -> None:
    """The rows all have the same keys."""
    if connection.dialect.name == _SQLITE.name:
        sql, columns = _prepared(statement, *rows[0])
        values = zip(*[column(rows) for column in columns], strict=True)
        connection.exec_driver_sql(sql, list(values))
    else:
        connection.execute(statement, rows)


def insert_numbered(connection: Connection, table: type[Base], rows: Rows) -> Sequence[int]:
    """Returns the number that each row was given."""
    if connection.dialect.name != _SQLITE.name:
        return connection.scalars(_insert_returning(table), rows).all()
    # One statement of many rows would copy every page that it touches to a temporary file.
    execute_for_each(connection, insert_into(table), rows)
    last: int = connection.exec_driver_sql("SELECT last_insert_rowid()").scalar_one()
    return range(last - len(rows) + 1, last + 1)


@cache
def insert_into(table: type[Base]) -> Insert:
    return insert(table).inline()  # or a single row would wait to be told its number


@cache
def _insert_returning(table: type[Base]) -> Insert:
    return insert(table).returning(*table.__mapper__.primary_key, sort_by_parameter_order=True)


@lru_cache(maxsize=512)
def _prepared(statement: UpdateBase, *keys: str) -> tuple[str, list[_Column]]:
    compiled = statement.compile(dialect=_SQLITE, column_keys=keys)
    assert isinstance(compiled, SQLCompiler)
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
    for column in compiled.insert_prefetch:
        assert isinstance(column.default, ScalarElementColumnDefault), f"give {column} a value"
        constants[column.key] = column.default.arg
    return compiled.string, [
        _column(name, compiled.binds[name].type, {} if name in keys else constants)
        for name in compiled.positiontup or ()
    ]


def _column(name: str, type: TypeEngine[Any], constants: Mapping[str, Any]) -> _Column:
    convert = type.dialect_impl(_SQLITE).bind_processor(_SQLITE)
    if name in constants:
        stored = convert(constants[name]) if convert else constants[name]
        return lambda rows: repeat(stored, len(rows))
    value = itemgetter(name)
    if convert is None:
        return lambda rows: map(value, rows)
    quickly = cache(convert) if isinstance(type, Enum | Boolean) else convert
    return lambda rows: map(quickly, map(value, rows))
