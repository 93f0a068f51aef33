"""Rows as plain objects, which pass for the model's and cost less to read and to change.

They are for work that is known to reach no other row by way of them. No query sees their changes
until the deferred writes are made. A column that was not read is an AttributeError.
"""

from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any, ClassVar, Generic, TypeVar, cast

from sqlalchemy import Update
from sqlalchemy.orm import InstrumentedAttribute, Mapper
from sqlalchemy.sql.elements import KeyedColumnElement
from sqlalchemy.sql.schema import ScalarElementColumnDefault

from ledger.model import Base
from ledger.storage.changes import update_of

Model = TypeVar("Model", bound=Base)


class _Row:
    mapper: ClassVar[Mapper[Any]]
    changed: set[str]

    def __setattr__(self, name: str, value: object) -> None:
        values = self.__dict__
        if values.get(name, values) is not value:
            values[name] = value
            self.changed.add(name)


class Plain(Generic[Model]):
    """Some of a table's columns, its key among them; or else all, or all but one."""

    def __init__(
        self, table: type[Model], *columns: InstrumentedAttribute[Any], without: str = ""
    ) -> None:
        self.table = table
        self._names = [each.key for each in columns or table.__table__.c if each.key != without]
        self.columns = [table.__table__.c[name] for name in self._names]
        shared = {name: each for name, each in vars(table).items() if _is_behaviour(name, each)}
        if not columns:
            shared |= {column.key: _default_of(column) for column in self.columns}
        self._class = type(table.__name__, (_Row,), shared | {"mapper": table.__mapper__})

    def __call__(self, values: Iterable[object]) -> Model:
        """Values beyond its columns are ignored."""
        return self.named(zip(self._names, values, strict=False))

    def named(self, values: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> Model:
        row = self._class()
        row.__dict__.update(values, changed=set())
        return cast(Model, row)


def _is_behaviour(name: str, attribute: object) -> bool:
    return isinstance(attribute, property | FunctionType) and not name.startswith("_")


def _default_of(column: KeyedColumnElement[Any]) -> object:
    default = getattr(column, "default", None)
    return default.arg if isinstance(default, ScalarElementColumnDefault) else None


def take_plain_changes(rows: Iterable[Base]) -> Iterator[tuple[Update, dict[str, Any]]]:
    for row in cast(Iterable[_Row], rows):
        if row.changed:
            yield update_of(row.mapper, row.changed, row.__dict__)
            row.changed.clear()
