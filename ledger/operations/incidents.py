"""Gathers troubled operations by cause and time, so that an outage is one piece of work."""

from datetime import timedelta

from sqlalchemy import select

from ledger.core import Transaction
from ledger.model import Cause, Incident, IncidentMember, Operation
from ledger.model.states import AWAITING, Next, Reason, State, Step

QUIET_GAP = timedelta(minutes=30)  # this long without a new member ends an incident
LONGEST = timedelta(hours=12)


def join(tx: Transaction, op: Operation, was: Step) -> None:
    """An unknown joins at once, so that the report also covers what a replay settled."""
    cause = _cause(op, was)
    if cause is None:
        return
    if op.incident_seq and _incident(tx, op.incident_seq).cause is cause:
        return
    # Many operations of one transaction usually share their trouble.
    current = tx.session.info.setdefault(Incident, {})
    if (cause, op.trial) not in current:
        current[cause, op.trial] = _ongoing(tx, cause, trial=op.trial)
    member = IncidentMember(incident_seq=current[cause, op.trial].seq, operation_seq=op.seq)
    if op.incident_seq:
        tx.session.merge(member)  # it may be coming back
    else:
        tx.session.add(member)
    op.incident_seq = member.incident_seq


def _incident(tx: Transaction, seq: int) -> Incident:
    """The session forgets what nobody holds, and would read it again for each member."""
    incident = tx.session.info[Incident, seq] = tx.session.get_one(Incident, seq)
    return incident


def _cause(op: Operation, was: Step) -> Cause | None:
    if op.state is State.UNKNOWN:
        return Cause.UNKNOWN
    if op.next is not Next.PERSON:
        return None
    if op.reason in AWAITING:
        return Cause.COPY if was.next is Next.NONE and was.reason is not Reason.RESENT else None
    if op.state is State.COMPLETED:
        return Cause.FAILED
    if op.state is State.EXPIRED:
        return Cause.EXPIRED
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
