"""Runs the writers' commonest statements on SQLite's own cursor.

SQLAlchemy takes longer over a statement, and over each value, than SQLite does. So here it compiles
a statement once, and its converters are applied a column at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter
from sqlite3 import Error
from typing import Any, cast

from sqlalchemy import (
    JSON,
    BindParameter,
    Boolean,
    CompoundSelect,
    Connection,
    Enum,
    Select,
    UpdateBase,
    bindparam,
    func,
    literal,
    select,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.schema import ScalarElementColumnDefault
from sqlalchemy.sql.visitors import replacement_traverse
from sqlalchemy.types import TypeEngine

Rows = Sequence[Mapping[str, Any]]
Query = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]]
Found = Sequence[Any]  # of tuples
Ready = tuple[str, *tuple[Sequence[Any], ...]]  # SQL, and each set of values as it is stored
Version = tuple[int, int]
_Convert = Callable[[Any], Any]
_Column = Callable[[Rows], Iterable[Any]]

DIALECT = sqlite.dialect()


def run(connection: Connection, sql: str, *values: Sequence[Any]) -> Found:
    """Once for each set of values, or once with none."""
    cursor, dialect = connection.connection.cursor(), connection.dialect
    try:
        if len(values) > 1:
            dialect.do_executemany(cursor, sql, values)
        else:
            dialect.do_execute(cursor, sql, values[0] if values else ())
        return cursor.fetchall()
    except Error as error:
        raise DBAPIError.instance(sql, None, error, Error, dialect=dialect) from error


def write(connection: Connection, statement: UpdateBase, rows: Rows) -> None:
    run(connection, *ready_to_run(statement, rows))


def read(connection: Connection, query: Query, values: Mapping[str, Any]) -> Found:
    return converted(query, run(connection, *ready_to_run(query, [values])))


def ready_to_run(statement: UpdateBase | Query, rows: Rows) -> Ready:
    sql, parameters = _prepared(statement, *rows[0])
    return sql, *zip(*[column(rows) for column in parameters], strict=True)


def converted(query: Query, found: Found) -> Found:
    """From the values as they are stored."""
    if not found or not (converters := _converters(query)):
        return found
    columns: list[Iterable[Any]] = list(zip(*found, strict=True))
    nulls = (None,) * len(found)
    for place, convert in converters:
        if columns[place] != nulls:
            columns[place] = map(convert, columns[place])
    return list(zip(*columns, strict=True))


@contextmanager
def snapshot(connection: Connection) -> Iterator[Version]:
    """For a writer's connection between its turns. Yields the version that it shows."""
    run(connection, "BEGIN")
    try:
        yield version(connection)
    finally:
        connection.connection.rollback()


def version(connection: Connection) -> Version:
    """Differs after any change to the database: another connection's, or this one's own."""
    [(theirs,)] = run(connection, "PRAGMA data_version")
    return theirs, connection.connection.total_changes


@lru_cache(maxsize=512)
def _prepared(statement: UpdateBase | Query, *keys: str) -> tuple[str, list[_Column]]:
    if not isinstance(statement, UpdateBase):
        statement = cast(Query, replacement_traverse(statement, {}, _list_as_json))
    compiled = statement.compile(dialect=DIALECT, column_keys=keys)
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


def _list_as_json(element: Any, **_: Any) -> Any:
    """With a mark for each item, every length of list would be a statement to prepare anew."""
    if not (isinstance(element, BindParameter) and element.expanding):
        return None
    as_json = (
        bindparam(element.key, type_=JSON) if element.required else literal(element.value, JSON)
    )
    items = func.json_each(as_json).table_valued("value")
    return select(items.c.value).scalar_subquery()


def _column(name: str, type: TypeEngine[Any], constants: Mapping[str, Any]) -> _Column:
    convert = _quickened(type, type.dialect_impl(DIALECT).bind_processor(DIALECT))
    if name in constants:
        stored = convert(constants[name]) if convert else constants[name]
        return lambda rows: repeat(stored, len(rows))
    value = itemgetter(name)
    if convert is None:
        return lambda rows: map(value, rows)
    return lambda rows: map(convert, map(value, rows))


@lru_cache(maxsize=512)
def _converters(query: Query) -> list[tuple[int, _Convert]]:
    types = (column.type for column in query.selected_columns)
    each = (_quickened(t, t.dialect_impl(DIALECT).result_processor(DIALECT, None)) for t in types)
    return [(place, convert) for place, convert in enumerate(each) if convert]


def _quickened(type: TypeEngine[Any], convert: _Convert | None) -> _Convert | None:
    return cache(convert) if convert and isinstance(type, Enum | Boolean) else convert
