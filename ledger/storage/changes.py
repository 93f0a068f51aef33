"""Turns the changes to loaded rows into one UPDATE for each set of columns that changed.

The ORM makes a statement for each run of rows that changed alike, which for mixed work is nearly
one a row, and waits for each.
"""

from functools import cache
from typing import Any

from sqlalchemy import Update, bindparam, update
from sqlalchemy.orm import Mapper, Session
from sqlalchemy.orm.attributes import instance_state


def take_changes(session: Session) -> list[tuple[Update, dict[str, Any]]]:
    """Empties the session, so whatever is done to its objects afterwards is lost."""
    changed, changes = session.dirty, []
    for row in changed:
        state, values = instance_state(row), vars(row)
        if names := state.committed_state:
            statement, keys = _update(state.mapper, frozenset(names))
            identity = dict(zip(keys, state.identity or (), strict=True))
            changes.append((statement, {name: values[name] for name in names} | identity))
    if session.new or session.deleted:
        for row in changed:
            session.expunge(row)
        session.flush()
    session.expunge_all()
    session.info.clear()
    return changes


@cache
def _update(mapper: Mapper[Any], _names: frozenset[str]) -> tuple[Update, list[str]]:
    """With the names by which it takes a row's key. The rows of one statement must be alike."""
    keys = {f"of_{column.name}": column for column in mapper.primary_key}
    # A subclass's own UPDATE has an IN, which many rows cannot share.
    plain = mapper.primary_key[0].table
    return update(plain).where(*(key == bindparam(name) for name, key in keys.items())), list(keys)
