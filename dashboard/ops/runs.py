"""Bulk runs: freeze a selection, read its preview, start it, and watch it or stop it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Self

from pydantic import model_validator

from dashboard.context import current_ledger
from dashboard.ops.operations import Grounds, Operation, StepForm
from dashboard.ops.routing import route
from dashboard.ops.shapes import Filter, Input, Reply, Text
from dashboard.parsing.searches import search_typed
from dashboard.wording.steps import obstacle
from ledger import model
from ledger.access.audit import Actor
from ledger.actions import bulk, find_action
from ledger.actions.base import ROLE
from ledger.core import Transaction
from ledger.evidence.acts import Act
from ledger.formats.values import MILLIONTHS
from ledger.model import Role, RunStatus
from ledger.operations.search import Search
from ledger.reports.operations.listing import listed
from ledger.reports.triage import runs


class Selection(Input):
    action: Act
    q: Filter | None = None
    """All that match this search."""
    ids: list[Text] | None = None
    as_recommended: bool = False
    """Only those for which the action is the recommended step."""

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if bool(self.q) == (self.ids is not None):
            raise ValueError("Give either `q` or `ids`")
        return self


class Skipped(Reply):
    name: str
    explanation: str
    emails: int


class Requests(Grounds):
    """Resend requests that are alike."""

    emails: int
    requested_by: str
    reason: str
    manual_check: str | None
    sent_back: bool


class Preview(Reply):
    required: list[str]
    """The fields that starting it takes."""
    cost_usd: float
    """At most."""
    first: list[Operation]
    tried: int
    """How many of the selection `would_skip` covers."""
    would_skip: list[Skipped]
    requests: list[Requests]
    """What starting an approval approves. Any that has changed by its turn is skipped."""


class Run(Reply):
    id: int
    action: str
    actor: str
    created_at: datetime
    status: RunStatus
    total: int
    acted: int
    skipped: int
    skipped_because: list[Skipped]
    preview: Preview | None
    """Until it is started."""


@route("POST", "/ops/runs", ROLE, status=201)
def select_for_run(actor: Actor, body: Selection) -> Run:
    """Freeze a selection for one action, and return its preview. Nothing is done to it yet."""
    ledger = current_ledger()
    if body.q:
        search = search_typed(body.q, ledger.settings.timezone)
    else:
        search = Search(ids=tuple(id.lower() for id in body.ids or ()))
    id = bulk.select_for(ledger, actor, body.action, search, as_recommended=body.as_recommended)
    return get_run(id)


@route("GET", "/ops/runs/<seq:id>", Role.VIEWER)
def get_run(id: int) -> Run:
    """A run's preview, or its progress."""
    with current_ledger().read() as tx:
        run = bulk.find_run(tx, id)
        return Run.of(
            run,
            id=run.seq,
            skipped_because=_skipped(runs.skipped(tx, run)),
            preview=_preview(tx, run) if run.status is RunStatus.PREVIEW else None,
        )


@route("POST", "/ops/runs/<seq:id>/start", ROLE)
def start_run(actor: Actor, id: int, body: StepForm) -> Run:
    """Start a run that this user selected. Starting it again does nothing."""
    with current_ledger().write() as tx:
        bulk.start(tx, actor, bulk.find_run(tx, id), body.form())
    return get_run(id)


@route("POST", "/ops/runs/<seq:id>/stop", ROLE)
def stop_run(actor: Actor, id: int) -> Run:
    """Stop a run. What it has done stays done."""
    with current_ledger().write() as tx:
        bulk.stop(tx, actor, bulk.find_run(tx, id))
    return get_run(id)


def _preview(tx: Transaction, run: model.Run) -> Preview:
    preview = runs.preview(tx, run)
    return Preview.of(
        preview,
        required=[*find_action(run.action).required, *run.asks],
        cost_usd=preview.cost / MILLIONTHS,
        first=[Operation.listing(row) for row in listed(tx, preview.first)],
        would_skip=_skipped(preview.obstacles),
        requests=[Requests.judged(kind, emails=n) for kind, n in preview.requests.most_common()],
    )


def _skipped(counts: Mapping[Any, int]) -> list[Skipped]:
    return [Skipped(name=why, explanation=obstacle(why), emails=n) for why, n in counts.items()]
