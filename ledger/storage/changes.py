"""Turns the changes to loaded rows into one UPDATE for each set of columns that changed.

The ORM makes a statement for each run of rows that changed alike, which for mixed work is nearly
one a row, and waits for each.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from sqlalchemy import Update, bindparam, update
from sqlalchemy.orm import Mapper, Session
from sqlalchemy.orm.attributes import instance_state


def take_changes(session: Session) -> list[tuple[Update, dict[str, Any]]]:
    """Empties the session, so whatever is done to its objects afterwards is lost."""
    changed = session.dirty
    changes = [
        update_of(state.mapper, state.committed_state, state.dict)
        for state in map(instance_state, changed)
        if state.committed_state
    ]
    if session.new or session.deleted:
        for row in changed:
            session.expunge(row)
        session.flush()
    session.expunge_all()
    session.info.clear()
    return changes


def update_of(
    mapper: Mapper[Any], changed: Iterable[str], values: Mapping[str, Any]
) -> tuple[Update, dict[str, Any]]:
    """A statement that all rows which changed alike share, and this row's values for it."""
    statement, sources = _update(mapper, frozenset(changed))
    return statement, {parameter: values[name] for parameter, name in sources.items()}


@cache
def _update(mapper: Mapper[Any], names: frozenset[str]) -> tuple[Update, dict[str, str]]:
    """With the column that each of its parameters comes from."""
    keys = {f"of_{column.name}": column for column in mapper.primary_key}
    # A subclass's own UPDATE has an IN, which many rows cannot share.
    statement = update(mapper.primary_key[0].table)
    statement = statement.where(*(key == bindparam(name) for name, key in keys.items()))
    return statement, {name: name for name in names} | {p: key.name for p, key in keys.items()}
