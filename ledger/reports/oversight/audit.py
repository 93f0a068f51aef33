"""Searches the log of what people did."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute

from ledger.core import Transaction
from ledger.formats.wire import storable
from ledger.model import AuditEntry


@dataclass(frozen=True, kw_only=True)
class AuditSearch:
    """Entries that match every criterion given."""

    actor: str = ""
    action: str = ""
    subject: str = ""
    since: datetime | None = None
    until: datetime | None = None


def audit_entries(
    tx: Transaction, search: AuditSearch, *, before: int | None, limit: int
) -> list[AuditEntry]:
    """Newest first. `before` is the `seq` of the last entry on the page before."""
    exact = {"actor": search.actor, "action": search.action, "subject": search.subject}
    query = select(AuditEntry).filter_by(**{k: storable(v) for k, v in exact.items() if v})
    if before is not None:
        query = query.where(AuditEntry.seq < before)
    # Times are turned into numbers first, so that one index both finds and orders the page.
    at, seq = AuditEntry.at, AuditEntry.seq
    if search.since:
        first = select(seq).where(at >= search.since).order_by(at, seq).limit(1)
        query = query.where(seq >= first.correlate(None).scalar_subquery())
    if search.until:
        last = select(seq).where(at < search.until).order_by(at.desc(), seq.desc()).limit(1)
        query = query.where(seq <= last.correlate(None).scalar_subquery())
    return list(tx.session.scalars(query.order_by(seq.desc()).limit(limit)))


def audited_actors(tx: Transaction) -> list[str]:
    return _distinct(tx, AuditEntry.actor)


def audited_actions(tx: Transaction) -> list[str]:
    return _distinct(tx, AuditEntry.action)


def _distinct(tx: Transaction, column: InstrumentedAttribute[str]) -> list[str]:
    """Hops along the index from each value to the next, where DISTINCT would read all of it."""
    values = [""]
    while value := tx.connection.scalar(select(func.min(column)).where(column > values[-1])):
        values.append(value)
    return values[1:]
