"""What waits for a person, by incident, and the report of how one ended."""

from datetime import datetime
from typing import Self

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Reply
from dashboard.wording.evidence import INCIDENTS
from dashboard.wording.recovery import as_markdown, in_words
from dashboard.wording.steps import obstacle
from ledger import model
from ledger.access.audit import Actor
from ledger.actions.base import ROLE
from ledger.evidence.acts import Act
from ledger.model import Cause, Role
from ledger.reports.triage import incidents
from ledger.reports.triage.cards import Card, cards
from ledger.reports.triage.recovery import recovery_report


class RecommendedStep(Reply):
    action: Act
    emails: int
    refusal: str | None
    """Why this key could take it for none of them."""


class Incident(Reply):
    id: int
    cause: Cause
    title: str
    trial: bool
    opened_at: datetime
    last_at: datetime
    waiting: int
    """Emails that need a person."""
    q: str
    """The search for those, which a run takes too."""
    urgent: bool
    owners: list[str]
    steps: list[RecommendedStep]
    """In a very large incident, these count only the oldest emails."""

    @classmethod
    def seen_by(cls, actor: Actor, incident: model.Incident, card: Card | None = None) -> Self:
        steps = [
            RecommendedStep(
                action=step.act,
                emails=step.count,
                refusal=actor.lacks(ROLE) or (step.bar and obstacle(step.bar)),
            )
            for step in (card.steps if card else ())
        ]
        return cls.of(
            incident,
            id=incident.seq,
            title=INCIDENTS[incident.cause],
            waiting=card.count if card else 0,
            q=f"incident:{incident.seq} next:person",
            urgent=bool(card and card.urgent),
            owners=card.owners if card else [],
            steps=steps,
        )


class Incidents(Reply):
    data: list[Incident]
    more: int
    """Less urgent incidents, which are listed as these are settled."""
    recently_settled: list[Incident]


class RecoveryReport(Reply):
    emails: int
    """An email and its resends count as one."""
    originals_accepted: int
    resends_accepted: int
    duplicates: int
    in_doubt: int
    markdown: str


@route("GET", "/ops/incidents", Role.VIEWER)
def list_incidents(actor: Actor) -> Incidents:
    """The incidents that need a person, the most urgent first."""
    with current_ledger().read() as tx:
        shown, more = cards(tx, actor)
        settled = incidents.recently_settled(tx)
        return Incidents(
            data=[Incident.seen_by(actor, card.incident, card) for card in shown],
            more=more,
            recently_settled=[Incident.seen_by(actor, incident) for incident, _ in settled],
        )


@route("GET", "/ops/incidents/<seq:id>", Role.VIEWER)
def get_incident(actor: Actor, id: int) -> Incident:
    """One incident, with the step that is recommended for each part of it."""
    with current_ledger().read() as tx:
        shown, _ = cards(tx, actor, only=id)
        return Incident.seen_by(actor, incidents.find_incident(tx, id), *shown)


@route("GET", "/ops/incidents/<seq:id>/report", Role.VIEWER)
def get_recovery_report(id: int) -> RecoveryReport:
    """Where work stopped, what was done, and what is still not known."""
    with current_ledger().read() as tx:
        report = recovery_report(tx, id)
        return RecoveryReport.of(
            report,
            in_doubt=sum(count for *_, count in report.in_doubt),
            markdown=as_markdown(in_words(report, tx.settings.timezone)),
        )
