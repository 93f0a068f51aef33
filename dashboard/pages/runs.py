"""Bulk runs: freeze a selection, preview it, start it, and watch it or stop it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dashboard.context import current_ledger
from dashboard.pages.guard import current_actor, needs
from dashboard.pages.parts.filters import search_from
from dashboard.pages.parts.forms import go_on, posted, posted_action_form
from ledger.actions import bulk, find_action
from ledger.core import Transaction
from ledger.errors import InvalidError
from ledger.formats.wire import storable
from ledger.model import Role, RunStatus
from ledger.operations.search import Search
from ledger.reports.operations import selections
from ledger.reports.operations.listing import listed
from ledger.reports.triage.cards import due_for_step
from ledger.sending.workers import live_workers

blueprint = Blueprint("runs", __name__)


@blueprint.post("/runs")
@needs(Role.ONCALL)
def select() -> ResponseReturnValue:
    try:
        with current_ledger().write() as tx:
            seq = bulk.select_for(
                tx,
                current_actor(),
                posted("action"),
                _selection(tx),
                as_recommended=posted("step") == posted("action"),
            ).seq
    except InvalidError as refusal:
        flash(str(refusal), "error")
        return go_on("/triage")
    return redirect(url_for(".show", seq=seq), 303)


@blueprint.get("/runs/<seq:seq>")
def show(seq: int) -> str:
    with current_ledger().read() as tx:
        run = bulk.find_run(tx, seq)
        action = find_action(run.action)
        if run.status is not RunStatus.PREVIEW:
            return render_template(
                "runs/progress.html",
                run=run,
                action=action,
                workers=live_workers(tx),
                skipped=bulk.skipped(tx, run),
                rows=listed(tx, selections.first_skipped(tx, run)),
            )
        preview = bulk.preview(tx, current_actor(), run)
        return render_template(
            "runs/preview.html",
            run=run,
            action=action,
            preview=preview,
            rows=listed(tx, preview.sample[: selections.MOST_LISTED]),
            requests=selections.pending_requests(tx, run),
            fields=selections.fields_to_fill(tx, action, selections.one_of_each_kind(tx, run)),
        )


@blueprint.post("/runs/<seq:seq>")
@needs(Role.ONCALL)
def start(seq: int) -> ResponseReturnValue:
    try:
        with current_ledger().write() as tx:
            bulk.start(tx, current_actor(), bulk.find_run(tx, seq), posted_action_form())
    except InvalidError as refusal:
        flash(str(refusal), "error")
        return show(seq), 422
    return redirect(url_for(".show", seq=seq), 303)


@blueprint.post("/runs/<seq:seq>/stop")
@needs(Role.ONCALL)
def stop(seq: int) -> ResponseReturnValue:
    with current_ledger().write() as tx:
        bulk.stop(tx, current_actor(), bulk.find_run(tx, seq))
    return redirect(url_for(".show", seq=seq), 303)


def _selection(tx: Transaction) -> Search:
    """All that match `q`, and whose recommended step is `step`; or else the ticked rows."""
    if "q" not in request.form:
        return Search(ids=tuple(map(storable, request.form.getlist("id"))))
    search = search_from({"q": posted("q")}, tx.settings.timezone)
    return due_for_step(tx, search, posted("step")) if posted("step") else search
