"""What waits for a person, by incident and by recommended step.

The database groups operations by the facts on which a recommendation depends. One operation
then speaks for each group, so thousands are sorted without being loaded.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, and_, case, false, func, or_, select

from ledger.access.audit import Actor
from ledger.actions import Action, recommended
from ledger.core import Transaction
from ledger.evidence.grounds import LOOKUP_IS_RECENT_FOR, evidence_is_stale
from ledger.model import Cause, Finding, Incident, Operation, ResendRequest, Verdict
from ledger.model.states import Reason
from ledger.operations.search import Search
from ledger.operations.steps import safe_span
from ledger.providers.interface import Delivery
from ledger.reports.triage.incidents import TITLES, incidents_numbered
from ledger.settings import Priority

MOST_CARDS = 25


class Situation(NamedTuple):
    reason: Reason
    refusal: str | None  # the provider's name for its error
    finding: Finding | None
    stale: bool  # the finding is too old to count as evidence


@dataclass
class StepGroup:
    action: Action
    breakdown: Counter[Situation] = field(default_factory=Counter)
    refusals: list[str | None] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.breakdown.total()

    @property
    def refusal(self) -> str | None:
        """Why the person looking cannot take this step for any of them."""
        return self.refusals[0] if all(self.refusals) else None


@dataclass(frozen=True)
class Card:
    incident: Incident
    title: str
    count: int
    urgent: bool
    owners: list[str]
    kinds: list[tuple[str, str]]  # app and category
    steps: list[StepGroup]


def cards(tx: Transaction, actor: Actor, *, only: int | None = None) -> tuple[list[Card], int]:
    """The most urgent incidents that need a person, trial mail last, and how many more do."""
    groups = defaultdict(list)
    for group in _groups(tx, only):
        groups[group.incident].append(group)

    def urgency(incident: Incident) -> tuple[Any, ...]:
        priority = _priority(tx, groups[incident.seq])
        return incident.trial, list(Cause).index(incident.cause), priority.rank, incident.seq

    incidents = sorted(incidents_numbered(tx, list(groups)), key=urgency)
    shown = [_card(tx, actor, each, groups[each.seq]) for each in incidents[:MOST_CARDS]]
    return shown, len(incidents) - len(shown)


def due_for_step(tx: Transaction, search: Search, action_name: str) -> Search:
    """Narrows a search to the operations for which this action is the recommended step."""
    facts = _facts(tx)
    fitting = [
        and_(*(fact.is_not_distinct_from(getattr(group, name)) for name, fact in facts.items()))
        for group in _groups(tx, search.incident)
        if _step_for(tx, group)[1].name == action_name
    ]
    return replace(search, needs_person=True, also=or_(false(), *fitting))


def _card(tx: Transaction, actor: Actor, incident: Incident, groups: list[Row[Any]]) -> Card:
    steps: dict[str, StepGroup] = {}
    for group in groups:
        op, action = _step_for(tx, group)
        step = steps.setdefault(action.name, StepGroup(action))
        situation = Situation(op.reason, op.refusal, op.finding, evidence_is_stale(tx, op))
        step.breakdown[situation] += group.size
        step.refusals.append(action.refusal(tx, op, actor))
    return Card(
        incident=incident,
        title=TITLES[incident.cause],
        count=sum(group.size for group in groups),
        urgent=_priority(tx, groups) is Priority.URGENT,
        owners=sorted({group.owner for group in groups}),
        kinds=sorted({(group.app, group.category) for group in groups}),
        steps=sorted(steps.values(), key=lambda step: -step.count),
    )


def _priority(tx: Transaction, groups: list[Row[Any]]) -> Priority:
    priorities = (tx.settings.policy_for(group.category).priority for group in groups)
    return min(priorities, key=lambda priority: priority.rank)


def _step_for(tx: Transaction, group: Row[Any]) -> tuple[Operation, Action]:
    op = tx.session.get_one(Operation, group.first)
    action = recommended(tx, op)
    assert action
    return op, action


def _groups(tx: Transaction, incident: int | None) -> list[Row[Any]]:
    facts = _facts(tx)
    waiting = select(Operation.seq, *(fact.label(name) for name, fact in facts.items())).where(
        Operation.owner.is_not(None),
        Operation.incident_seq > 0 if incident is None else Operation.incident_seq == incident,
    )
    rows = waiting.subquery()
    keys = [rows.c[name] for name in facts]
    query = select(*keys, func.count().label("size"), func.min(rows.c.seq).label("first"))
    return list(tx.connection.execute(query.group_by(*keys).order_by("first")))


def _facts(tx: Transaction) -> dict[str, Any]:
    requester = select(ResendRequest.requested_by).where(
        ResendRequest.operation_seq == Operation.seq, ResendRequest.verdict == Verdict.PENDING
    )
    failed_for_some = (Operation.delivery == Delivery.FAILED) & (Operation.recipient_count > 1)
    plain = ("app", "category", "provider", "owner", "state", "reason", "stop", "finding")
    return {name: getattr(Operation, name) for name in plain} | {
        "incident": Operation.incident_seq,
        "refusal": Operation.refusal,
        "requester": requester.correlate(Operation).scalar_subquery(),
        # These depend on other rows, and are few, so each speaks for itself.
        "apart": case((Operation.chain_id.is_not(None) | failed_for_some, Operation.seq), else_=0),
        "erased": _flag(Operation.erased_at.is_not(None)),
        "past_deadline": _flag(Operation.deadline <= tx.now),
        "past_key_window": _flag(_past_key_window(tx)),
        "stale_lookup": _flag(Operation.finding_at < tx.now - LOOKUP_IS_RECENT_FOR),
    }


def _past_key_window(tx: Transaction) -> ColumnElement[bool]:
    safe_for = {
        name: safe_span(provider.abilities.key_window or timedelta(0))
        for name, provider in tx.ledger.providers.items()
    }
    return or_(
        *(
            (Operation.provider == name) & (Operation.doubt_since <= tx.now - window)
            for name, window in safe_for.items()
        )
    )


def _flag(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return case((condition, 1), else_=0)
