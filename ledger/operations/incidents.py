"""Gathers troubled operations by cause and time, so that an outage is one piece of work."""

from datetime import timedelta

from sqlalchemy import select

from ledger.core import Transaction
from ledger.model import Cause, Incident, Operation
from ledger.model.states import Next, Reason, State

QUIET_GAP = timedelta(minutes=30)  # this long without a new member ends an incident
LONGEST = timedelta(hours=12)


def join(tx: Transaction, op: Operation) -> None:
    """An unknown joins at once, so that the report also covers what a replay settled."""
    cause = _cause(op)
    if cause is None:
        return
    if op.incident_seq and tx.session.get_one(Incident, op.incident_seq).cause is cause:
        return
    # Many operations of one transaction usually share their trouble.
    current = tx.session.info.setdefault(Incident, {})
    if (cause, op.trial) not in current:
        current[cause, op.trial] = _ongoing(tx, cause, trial=op.trial)
    op.incident_seq = current[cause, op.trial].seq


def _cause(op: Operation) -> Cause | None:
    if op.state is State.UNKNOWN:
        return Cause.UNKNOWN
    if op.next is not Next.PERSON:
        return None
    if op.state is State.COMPLETED:
        return Cause.FAILED
    if op.state is State.EXPIRED:
        return Cause.EXPIRED
    if op.reason is Reason.AWAITING_TOKEN:
        return None
    return Cause.SENDER_REFUSED if op.reason is Reason.SENDER_REFUSED else Cause.REJECTED


def _ongoing(tx: Transaction, cause: Cause, *, trial: bool) -> Incident:
    incident = tx.session.scalar(
        select(Incident)
        .filter_by(cause=cause, trial=trial)
        .where(Incident.last_at > tx.now - QUIET_GAP, Incident.opened_at > tx.now - LONGEST)
        .limit(1)
    ) or Incident(cause=cause, trial=trial, opened_at=tx.now)
    incident.last_at = tx.now
    tx.session.add(incident)
    tx.session.flush()
    return incident
