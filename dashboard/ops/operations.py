"""Searching, reading one operation, and taking a step."""

from datetime import datetime
from typing import Any, Self

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Input, Page, Paging, Reply, Text
from dashboard.ops.trail import TrailStep
from dashboard.parsing.searches import search_typed
from dashboard.wording.evidence import EVIDENCE, GAPS, RISKS
from dashboard.wording.outlook import explanation
from dashboard.wording.steps import STEPS, obstacle
from ledger.access.audit import Actor
from ledger.actions import Form, perform
from ledger.actions.base import ROLE
from ledger.errors import InvalidError
from ledger.evidence.acts import Act
from ledger.evidence.assessment import Risk
from ledger.model import Evidence, Finding, Gap, Role
from ledger.model.states import Next, Reason, State
from ledger.operations.search import find
from ledger.providers.bounces import Bounce, DeliveryCause
from ledger.providers.interface import Delivery
from ledger.reports.headcounts import count_matches
from ledger.reports.operations.dossier import Dossier, OfferedAct, Relation, dossier
from ledger.reports.operations.listing import Listed, listed


class Operation(Reply):
    id: str
    created_at: datetime
    app: str
    category: str
    trial: bool
    provider: str
    sender: str | None
    first_recipient: str
    recipient_count: int
    subject: str
    """With code-like runs masked, as on the pages."""
    state: State
    next: Next
    next_at: datetime | None
    reason: Reason
    explanation: str
    owner: str | None
    deadline: datetime
    receipt: str | None
    delivery: Delivery | None
    incident: int | None
    recommended: Act | None

    @classmethod
    def listing(cls, row: Listed, **more: Any) -> Self:
        return cls.of(
            row.op,
            next=row.outlook.next,
            next_at=row.outlook.at,
            explanation=explanation(current_ledger(), row),
            incident=row.op.incident_seq,
            recommended=row.assessment.recommended,
            **more,
        )


class Grounds(Reply):
    """What sending it anew would rest on, as it stands now."""

    evidence: Evidence | None
    gap: Gap | None
    """Why a lookup could not tell."""
    risk: Risk
    """That somebody would get a second copy."""
    cancel_asked: bool
    explanation: str

    @classmethod
    def judged(cls, known: Any, **more: Any) -> Self:
        said = EVIDENCE[known.evidence], known.gap and GAPS[known.gap], RISKS[known.risk]
        return cls.of(known, explanation=" ".join(filter(None, said)), **more)


class Lookup(Reply):
    finding: Finding | None
    ended_at: datetime | None


class ResendRequest(Reply):
    requested_by: str
    requested_at: datetime
    lapses_at: datetime
    reason: str
    manual_check: str | None
    only_to: list[str]
    """Empty if it would go to every recipient."""
    sent_back_at: datetime | None
    seal: str
    """Names this request and this evidence. An approval sends it back as `seen`."""


class Step(Reply):
    action: Act
    summary: str
    allowed: bool
    refusal: str | None
    required: list[str]
    optional: list[str]


class Recipient(Reply):
    address: str
    delivery: Delivery | None
    bounce: Bounce | None
    cause: DeliveryCause | None


class Relative(Reply):
    id: str
    relation: Relation
    state: State


class OperationInFull(Operation):
    event: str | None
    caller_key: str | None
    recipients: list[Recipient]
    relatives: list[Relative]
    twin: str | None
    """The same email, which its app has since sent anew."""
    lookup: Lookup | None
    grounds: Grounds
    request: ResendRequest | None
    steps: list[Step]
    trail: list[TrailStep]


class Searching(Paging):
    q: str = ""
    """As in the search box of the Operations page."""


class Matches(Page[Operation]):
    total: int | None
    """Where the ledger's totals can tell."""


class StepForm(Input):
    """An operation's `steps` say which fields each action takes."""

    note: Text = ""
    owner: Text = ""
    deadline: Text = ""
    receipt: Text = ""
    recipient: Text = ""
    manual_check: Text = ""
    no_token: bool = False
    despite_twin: bool = False
    seen: Text = ""

    def form(self) -> Form:
        return Form(**self.model_dump())


@route("GET", "/ops/operations", Role.VIEWER)
def search_operations(query: Searching) -> Matches:
    """Search the operations, newest first, or oldest first where all need a person."""
    search = search_typed(query.q, current_ledger().settings.timezone)
    with current_ledger().read() as tx:
        found = find(
            tx, search, after=query.after, limit=query.limit, oldest_first=search.needs_person
        )
        return Matches(
            data=[Operation.listing(row) for row in listed(tx, found.operations)],
            after=found.operations[-1].seq if found.has_more else None,
            total=count_matches(tx, search),
        )


@route("GET", "/ops/operations/<id>", Role.VIEWER)
def get_operation(actor: Actor, id: str) -> OperationInFull:
    """One operation, with its evidence, its trail and the steps that this key may take."""
    with current_ledger().read() as tx:
        known = dossier(tx, actor, id.lower())
        return OperationInFull.listing(
            known.row,
            recipients=[Recipient.of(recipient) for recipient in known.recipients],
            relatives=[Relative.of(op, relation=relation) for relation, op in known.relatives],
            twin=known.twin and known.twin.id,
            lookup=known.row.lookup and Lookup.of(known.row.lookup),
            grounds=Grounds.judged(known.row.assessment),
            request=_request(known),
            steps=[_step(actor, offer) for offer in known.offers.values()],
            trail=[TrailStep.telling(step) for step in known.timeline],
        )


@route("POST", "/ops/operations/<id>/<action>", ROLE)
def take_step(actor: Actor, id: str, action: Act, body: StepForm) -> OperationInFull:
    """Take a step, and return the operation as it then stands.

    A step that cannot be taken is a 409, whose `name` says what is in the way.
    """
    if action == Act.APPROVE and not body.seen:
        raise InvalidError("Give `seen`: the `request.seal` of the operation as you read it.")
    perform(current_ledger(), actor, action, id.lower(), body.form())
    return get_operation(actor, id)


def _request(known: Dossier) -> ResendRequest | None:
    if not (request := known.request):
        return None
    only_to = [request.recipient] if request.recipient else known.row.assessment.only_to
    return ResendRequest.of(request, only_to=only_to, seal=known.seal)


def _step(actor: Actor, offer: OfferedAct) -> Step:
    refusal = actor.lacks(ROLE) or (offer.bar and obstacle(offer.bar))
    return Step.of(
        offer,
        action=offer.act,
        summary=STEPS[offer.act].summary,
        allowed=not refusal,
        refusal=refusal,
        required=[*offer.required, *(["seen"] if offer.act is Act.APPROVE else [])],
    )
