"""A recovery report in words, for its page and as Markdown."""

import re
from collections import Counter
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from dashboard.wording.evidence import INCIDENTS
from dashboard.wording.reasons import WHY
from dashboard.wording.trail import OF_A_COPY, heading
from ledger.formats.times import format_moment
from ledger.model.states import Event, Next, Reason
from ledger.reports.triage.recovery import Recovery

_CORRECTIONS = {
    Event.RECEIPT_FOUND: "Receipt found by a lookup, a webhook or by hand, with nothing sent",
    Event.RECEIPT_CLAIMED: "Receipt recorded by hand, without the provider's confirmation",
    Event.BATCH_ACCEPTED: "Shown to have gone by a receipt for another email of its batch",
    Event.REPLAYED: "Replayed by a person",
    Event.RETRIED: "Retried by a person",
    Event.REVIVED: "Revived with a new deadline",
    Event.RESEND_APPROVED: "Resend approved",
    Event.TOKEN_REQUESTED: "New token asked for",
    Event.WITHDRAWN: "Told to stop by a cancel, a newer version or an accepted resend",
    Event.CLOSED: "Closed without sending",
}
_IN_DOUBT: dict[Reason | Next, str] = {
    Reason.BATCH_ACCEPTED: "Accepted along with its batch, but without a receipt of its own",
    Reason.RECEIPT_UNCONFIRMED: "Has a receipt that the provider has not confirmed",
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
class Report:
    title: str
    summary: str
    sections: list[Section]


def in_words(recovery: Recovery, zone: ZoneInfo) -> Report:
    incident = recovery.incident
    began, ended, made = (
        format_moment(at, zone) for at in (incident.opened_at, incident.last_at, recovery.made_at)
    )
    joined = "" if ended == began else f", and the last email joined it on {ended}"
    remarks = [
        Line(OF_A_COPY[event] if of_a_copy else heading(event), count, f"{actor}: {note}")
        for event, of_a_copy, actor, note, count in recovery.remarks
    ]
    return Report(
        f"Recovery report for incident {incident.seq}: {INCIDENTS[incident.cause].lower()}",
        f"It began on {began}{joined}. This report was made on {made}. "
        "An email and its resends count as one.",
        [
            Section("Where work stopped", _stops(recovery)),
            Section("What was corrected", _corrections(recovery), "Nothing yet."),
            Section("What the provider's records say", _read_back(recovery), "Nothing yet."),
            Section("What was sent, and what was accepted", _balance(recovery)),
            _uncertain(recovery),
            Section("What people wrote", remarks),
        ],
    )


def as_markdown(report: Report) -> str:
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


def _stops(recovery: Recovery) -> list[Line]:
    return [
        Line(
            f"Emails in a request whose outcome was {outcome.replace('_', ' ')}",
            count,
            " ".join(map(str, filter(None, (status, error)))),
        )
        for outcome, status, error, count in recovery.failures
    ] + [Line(f"Stopped. {WHY[reason].removesuffix('.')}", n) for reason, n in recovery.stops]


def _corrections(recovery: Recovery) -> list[Line]:
    return [
        Line("Settled by a replay under the same key" if replay else "Accepted later", count)
        for replay, count in recovery.accepted_later
    ] + [
        Line((OF_A_COPY if of_a_copy else _CORRECTIONS)[event], count)
        for event, of_a_copy, count in recovery.corrections
    ]


def _read_back(recovery: Recovery) -> list[Line]:
    lines = [
        *(Line(f"Last lookup: {found.replace('_', ' ')}", n) for found, n in recovery.findings),
        Line("Receipts confirmed in the provider's records", recovery.confirmed),
        *(Line(f"Reported as {delivery}", n) for delivery, n in recovery.deliveries),
    ]
    return [line for line in lines if line.count]


def _balance(recovery: Recovery) -> list[Line]:
    copies = Line("Copies accepted, which recipients asked for", recovery.copies_accepted)
    return [
        Line("Emails in the incident", recovery.emails),
        Line("Send requests made, each with one email or a batch", recovery.requests),
        Line("Of those requests, replays", recovery.replays),
        Line("Emails accepted", recovery.originals_accepted),
        Line("Resends accepted", recovery.resends_accepted),
        *([copies] if copies.count else []),
        Line("Known duplicates", recovery.duplicates),
    ]


def _uncertain(recovery: Recovery) -> Section:
    counts = Counter(
        {
            "Not in doubt, but waiting for a person": recovery.undecided,
            "Not in doubt, and still to be sent": recovery.unsent,
        }
    )
    for next, reason, count in recovery.in_doubt:
        counts[_IN_DOUBT.get(reason) or _IN_DOUBT[next]] += count
    lines = [Line(text, count) for text, count in counts.items() if count]
    nothing = "Nothing: the fate of every email is known."
    return Section("What is still uncertain", lines, nothing, recovery.first_in_doubt)
