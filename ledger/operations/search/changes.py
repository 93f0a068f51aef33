"""Finds mail by when it came to a state, which is how the totals over time count it."""

from bisect import bisect_left
from datetime import datetime

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import aliased

from ledger.core import Transaction
from ledger.model import Entry
from ledger.model.states import Reason, State
from ledger.operations.search.criteria import Change

_STILL_TO_GO = (
    *(Reason.QUEUED, Reason.SCHEDULED, Reason.RETRY, Reason.FALLBACK, Reason.SPLIT),
    *(Reason.FINAL_LOOKUP, Reason.NOT_CARRIED),
)


def changed(tx: Transaction, change: Change) -> Select[int]:
    """The `seq` of each operation whose trail shows the change, whatever has happened since."""
    before, other = aliased(Entry), aliased(Entry)
    earlier = (other.operation_seq == Entry.operation_seq) & (other.seq < Entry.seq)
    if change.to is State.UNKNOWN:  # each unclear replay returns to it, and only the first counts
        was_already = exists().where(earlier, _is_in(other, change.to))
    else:
        previous = select(func.max(other.seq)).where(earlier).correlate(Entry).scalar_subquery()
        was_already = exists().where(before.seq == previous, _is_in(before, change.to))
    query = select(Entry.operation_seq).where(_is_in(Entry, change.to), ~was_already)
    if change.since:
        query = query.where(Entry.seq >= _first_entry_from(tx, change.since))
    if change.until:
        query = query.where(Entry.seq < _first_entry_from(tx, change.until))
    return query


def _is_in(entry: type[Entry], state: State) -> ColumnElement[bool]:
    if state is State.REJECTED:  # given up, whether it was refused or never got through
        return entry.state.in_((state, State.UNATTEMPTED)) & entry.reason.not_in(_STILL_TO_GO)
    return entry.state == state


def _first_entry_from(tx: Transaction, moment: datetime) -> int:
    """The trail has no index by time, but is numbered in order of it."""

    def time_at(seq: int) -> datetime:
        query = select(Entry.at).where(Entry.seq >= seq).order_by(Entry.seq).limit(1)
        return tx.connection.scalar(query) or moment

    last = tx.connection.scalar(select(func.max(Entry.seq))) or 0
    return bisect_left(range(last + 1), moment, key=time_at)
