"""Finding incidents, and the lookups that are under way for them."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, func, select

from ledger.core import Transaction
from ledger.errors import NotFoundError
from ledger.model import Cause, Entry, Incident, Operation, Scan
from ledger.model.states import Event

TITLES = {
    Cause.UNKNOWN: "Outcome unknown",
    Cause.FAILED: "Accepted, then failed",
    Cause.SENDER_REFUSED: "Sender refused",
    Cause.REJECTED: "Refused or never reached",
    Cause.EXPIRED: "Expired unsent",
}
MOST_RECENT = 8


class Note(NamedTuple):
    actor: str
    text: str
    at: datetime
    emails: int


def find_incident(tx: Transaction, seq: int) -> Incident:
    incident = tx.session.get(Incident, seq)
    if incident is None:
        raise NotFoundError("There is no such incident.")
    return incident


def incidents_numbered(tx: Transaction, seqs: Collection[int]) -> list[Incident]:
    return list(tx.session.scalars(select(Incident).where(Incident.seq.in_(seqs))))


def recently_settled(tx: Transaction) -> list[tuple[Incident, int]]:
    """The latest incidents that need nobody, each with its number of emails."""
    member = Operation.incident_seq == Incident.seq
    query = (
        select(Incident, select(func.count()).where(member).scalar_subquery())
        .where(exists().where(member), ~exists().where(member, Operation.owner.is_not(None)))
        .order_by(Incident.seq.desc())
        .limit(MOST_RECENT)
    )
    return [(incident, size) for incident, size in tx.session.execute(query)]


def latest_notes(tx: Transaction, incident: Incident) -> list[Note]:
    """Notes and hand-overs on the mail that is still waiting, for whoever looks next."""
    query = (
        select(Entry.actor, Entry.note, func.max(Entry.at), func.count())
        .join(Operation)
        .where(Operation.incident_seq == incident.seq, Operation.owner.is_not(None))
        .where(Entry.event.in_([Event.NOTED, Event.ASSIGNED]))
        .group_by(Entry.actor, Entry.note)
        .order_by(func.max(Entry.seq).desc())
        .limit(MOST_RECENT)
    )
    return [Note._make(row) for row in tx.connection.execute(query)]


def running_scans(tx: Transaction) -> list[Scan]:
    return list(tx.session.scalars(select(Scan).filter_by(finished_at=None)))
