"""Rows as plain objects, which pass for the model's and cost less to read.

They are for work that is known to touch only some columns, and no other row by way of them. The
session knows nothing of them, and a column that was not read is an AttributeError.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar, cast

from sqlalchemy import Update
from sqlalchemy.orm import InstrumentedAttribute, Mapper

from ledger.model import Base
from ledger.storage.changes import update_of

Model = TypeVar("Model", bound=Base)


class _Row:
    mapper: ClassVar[Mapper[Any]]
    changed: dict[str, Any]

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = self.changed[name] = value


class Plain(Generic[Model]):
    """Some of a table's columns, its key among them."""

    def __init__(self, table: type[Model], *columns: InstrumentedAttribute[Any]) -> None:
        self.columns = [table.__table__.c[column.key] for column in columns]
        self._names = [column.key for column in columns]
        derived = {name: each for name, each in vars(table).items() if isinstance(each, property)}
        self._class = type(table.__name__, (_Row,), derived | {"mapper": table.__mapper__})

    def __call__(self, values: Iterable[object]) -> Model:
        row = self._class()
        vars(row).update(zip(self._names, values, strict=True), changed={})
        return cast(Model, row)


def changes_to(rows: Iterable[Base]) -> Iterator[tuple[Update, dict[str, Any]]]:
    """Of those that are plain."""
    for row in rows:
        if isinstance(row, _Row) and row.changed:
            yield update_of(row.mapper, row.changed, vars(row))
