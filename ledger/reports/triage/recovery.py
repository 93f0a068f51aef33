"""The account of an incident: where work stopped, what was done, and what is still not known."""

import re
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select, union

from ledger.core import Transaction
from ledger.formats.times import format_moment
from ledger.model import Attempt, Entry, Incident, Operation
from ledger.model.states import Event, Next, Reason, State
from ledger.operations.explain import WHY
from ledger.providers.interface import Outcome
from ledger.reports.triage.incidents import TITLES, find_incident

MOST_LISTED = 20

_CORRECTIONS = {
    Event.RECEIPT_FOUND: "Receipt found by a lookup, a webhook or by hand, with nothing sent",
    Event.RETRIED: "Retried or replayed by a person",
    Event.REVIVED: "Revived with a new deadline",
    Event.RESEND_APPROVED: "Resend approved",
    Event.TOKEN_REQUESTED: "New token asked for",
    Event.WITHDRAWN: "Told to stop by a cancel, a newer version or an accepted resend",
    Event.CLOSED: "Closed without sending",
}
_UNCERTAIN = {
    Next.PERSON: "May have been accepted, and waiting for a person",
    Next.AUTOMATIC: "May have been accepted, and being replayed",
    Next.NONE: "May have been accepted, and closed or resent without a receipt",
}


@dataclass(frozen=True)
class Line:
    text: str  # our own words
    count: int
    quoted: str | None = None  # a person's or a provider's


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[Line]
    if_empty: str = "Nothing."
    operation_ids: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RecoveryReport:
    incident: Incident
    title: str
    summary: str
    sections: list[Section]


def recovery_report(tx: Transaction, incident_seq: int) -> RecoveryReport:
    incident, zone = find_incident(tx, incident_seq), tx.settings.timezone
    member = Operation.incident_seq == incident.seq
    summary = (
        f"It began on {format_moment(incident.opened_at, zone)}, and the last email joined it on "
        f"{format_moment(incident.last_at, zone)}. This report was made on "
        f"{format_moment(tx.now, zone)}."
    )
    sections = [
        Section("Where work stopped", _stops(tx, member)),
        Section("What was corrected", _corrections(tx, member), "Nothing yet."),
        Section("What was read back", _read_back(tx, member), "Nothing yet."),
        Section("Requests made against emails accepted", _balance(tx, member)),
        _uncertain(tx, member),
        Section("What people wrote", _remarks(tx, member)),
    ]
    title = f"Recovery report for incident {incident.seq}: {TITLES[incident.cause].lower()}"
    return RecoveryReport(incident, title, summary, sections)


def as_markdown(report: RecoveryReport) -> str:
    blocks = [f"# {report.title}", report.summary]
    for section in report.sections:
        bullets = [
            f"- {line.text}{f' {_as_code(line.quoted)}' if line.quoted else ''}: {line.count:,}"
            for line in section.lines
        ]
        bullets += [f"  - `{id}`" for id in section.operation_ids]
        blocks += [f"## {section.heading}", "\n".join(bullets) or section.if_empty]
    return "\n\n".join(blocks) + "\n"


def _as_code(text: str) -> str:
    """In a code span nothing is markup or a link, provided that its fence is the longest."""
    text = "".join(char if char.isprintable() else " " for char in text)
    if "`" not in text:
        return f"`{text}`"
    fence = "`" + max(re.findall("`+", text), key=len)
    return f"{fence} {text} {fence}"


def _stops(tx: Transaction, member: ColumnElement[bool]) -> list[Line]:
    failed = Attempt.outcome != Outcome.ACCEPTED
    errors = _trail_counts(tx, member & failed, Attempt.outcome, Attempt.status, Attempt.error)
    ending = Entry.event.in_([Event.ATTEMPT_ENDED, Event.STOPPED, Event.RESTORED])
    stopped = ending & Entry.due_at.is_(None) & (Entry.reason != Reason.ACCEPTED)
    return [
        Line(
            f"Emails in a request whose outcome was {outcome.replace('_', ' ')}",
            count,
            " ".join(map(str, filter(None, (status, error)))),
        )
        for outcome, status, error, count in errors
    ] + [
        Line(f"Stopped. {WHY[reason].removesuffix('.')}", count)
        for reason, count in _trail_counts(tx, member & stopped, Entry.reason)
    ]


def _corrections(tx: Transaction, member: ColumnElement[bool]) -> list[Line]:
    accepted = (Entry.event == Event.ATTEMPT_ENDED) & (Entry.state == State.COMPLETED)
    acted = Entry.event.in_(_CORRECTIONS)
    return [
        Line("Settled by a replay under the same key" if replay else "Accepted later", count)
        for replay, count in _trail_counts(tx, member & accepted, Attempt.is_replay)
    ] + [
        Line(_CORRECTIONS[event], count)
        for event, count in _trail_counts(tx, member & acted, Entry.event)
    ]


def _read_back(tx: Transaction, member: ColumnElement[bool]) -> list[Line]:
    findings = _counts(tx, member, Operation.finding)
    concerned = _with_resends(member)
    confirmed = _count(tx, concerned & Operation.read_back_at.is_not(None))
    deliveries = _counts(tx, concerned, Operation.delivery)
    lines = [
        *(Line(f"Last lookup: {finding.replace('_', ' ')}", n) for finding, n in findings),
        Line("Receipts confirmed in the provider's records", confirmed),
        *(Line(f"Reported as {delivery}", n) for delivery, n in deliveries),
    ]
    return [line for line in lines if line.count]


def _balance(tx: Transaction, member: ColumnElement[bool]) -> list[Line]:
    concerned, accepted = _with_resends(member), Operation.receipt.is_not(None)
    attempts = select(Entry.attempt_seq).join(Operation).where(concerned)
    made = select(func.count(), func.count().filter(Attempt.is_replay))
    requests, replays = tx.connection.execute(made.where(Attempt.seq.in_(attempts))).one()
    doubled = select(func.count(func.coalesce(Operation.chain_id, Operation.id).distinct()))
    doubled = doubled.join(Entry).where(concerned, Entry.event == Event.DUPLICATE)
    originals = _count(tx, member & accepted)
    return [
        Line("Emails in the incident", _count(tx, member)),
        Line("Send requests made, each with one email or a batch", requests),
        Line("Of those requests, replays", replays),
        Line("Emails accepted", originals),
        Line("Resends accepted", _count(tx, concerned & accepted) - originals),
        Line("Known duplicates", tx.connection.scalar(doubled) or 0),
    ]


def _uncertain(tx: Transaction, member: ColumnElement[bool]) -> Section:
    doubted = member & Operation.doubt_since.is_not(None) & Operation.receipt.is_(None)
    lines = [Line(_UNCERTAIN[next], n) for next, n in _counts(tx, doubted, Operation.next)]
    if undecided := _count(tx, member & ~doubted & (Operation.next == Next.PERSON)):
        lines.insert(0, Line("Not in doubt, but waiting for a person", undecided))
    ids = select(Operation.id).where(doubted).order_by(Operation.seq).limit(MOST_LISTED)
    nothing = "Nothing: the fate of every email is known."
    return Section("What is still uncertain", lines, nothing, list(tx.connection.scalars(ids)))


def _remarks(tx: Transaction, member: ColumnElement[bool]) -> list[Line]:
    written = Entry.actor.is_not(None) & Entry.note.is_not(None) & (Entry.event != Event.RECEIVED)
    remarks = _trail_counts(tx, member & written, Entry.event, Entry.actor, Entry.note)
    return [
        Line(event.replace("_", " ").capitalize(), count, f"{actor}: {note}")
        for event, actor, note, count in remarks
    ]


def _with_resends(member: ColumnElement[bool]) -> ColumnElement[bool]:
    chains = select(Operation.chain_id).where(member).correlate(None)
    copies = select(Operation.seq).where(Operation.chain_id.in_(chains))
    return Operation.seq.in_(union(select(Operation.seq).where(member), copies))


def _count(tx: Transaction, which: ColumnElement[bool]) -> int:
    return tx.connection.scalar(select(func.count(Operation.seq)).where(which)) or 0


def _counts(tx: Transaction, which: ColumnElement[bool], by: Any) -> list[Row[Any, int]]:
    query = select(by, func.count()).where(which, by.is_not(None)).group_by(by).order_by(by)
    return list(tx.connection.execute(query))


def _trail_counts(tx: Transaction, which: ColumnElement[bool], *by: Any) -> list[Any]:
    """How many operations have each kind of entry, in the order in which they first came."""
    query = (
        select(*by, func.count(Entry.operation_seq.distinct()))
        .select_from(Operation)
        .join(Entry)
        .outerjoin(Attempt, Attempt.seq == Entry.attempt_seq)
        .where(which)
        .group_by(*by)
        .order_by(func.min(Entry.seq))
    )
    return list(tx.connection.execute(query.limit(MOST_LISTED)))
