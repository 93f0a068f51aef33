"""Turns the changes to loaded rows into one UPDATE for each table.

The ORM makes a statement for each run of rows that changed in the same columns, which for mixed
work is nearly one a row, and waits for each.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from sqlalchemy import Update, bindparam, inspect, update
from sqlalchemy.orm import Session

from ledger.model import Base


def take_changes(session: Session) -> Iterator[tuple[Update, dict[str, Any]]]:
    """The changed objects leave the session, so whatever is done to them afterwards is lost."""
    changed: defaultdict[type[Base], list[Base]] = defaultdict(list)
    for row in session.dirty:
        changed[type(row)].append(row)
    for table, rows in changed.items():
        names = frozenset(name for row in rows for name in inspect(row).committed_state)
        keys = [column.name for column in table.__mapper__.primary_key]
        for row in rows if names else ():
            values = {name: getattr(row, name) for name in names}
            yield _update(table, names), values | {f"of_{key}": getattr(row, key) for key in keys}
            session.expunge(row)


@cache
def _update(table: type[Base], _names: frozenset[str]) -> Update:
    """One statement for each set of columns, since the rows of a statement must be alike."""
    keys = table.__mapper__.primary_key
    plain = keys[0].table  # a subclass's own UPDATE has an IN, which many rows cannot share
    return update(plain).where(*(key == bindparam(f"of_{key.name}") for key in keys))
