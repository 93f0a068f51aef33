"""Refused senders, for a manager to review and acknowledge."""

from flask import Blueprint, render_template
from werkzeug import Response

from dashboard.context import current_ledger
from dashboard.pages.guard import current_actor
from dashboard.pages.parts.forms import go_on, posted, reporting
from dashboard.pages.parts.keyset import cursor
from ledger.reports.oversight import warnings
from ledger.warnings import senders

REVIEWED_AT_ONCE = 50
HISTORY_PAGE = 25

blueprint = Blueprint("warnings", __name__)


@blueprint.get("/warnings")
def review() -> str:
    before = cursor("before")
    with current_ledger().read() as tx:
        history = warnings.history(tx, before=before, limit=HISTORY_PAGE + 1)
        return render_template(
            "warnings/review.html",
            to_review=[] if before else warnings.to_review(tx, limit=REVIEWED_AT_ONCE),
            waiting=warnings.count_to_review(tx),
            history=history[:HISTORY_PAGE],
            has_older=len(history) > HISTORY_PAGE,
            before=before,
        )


@blueprint.get("/warnings/<seq:seq>")
def show(seq: int) -> str:
    with current_ledger().read() as tx:
        return render_template("warnings/one.html", episode=warnings.episode(tx, seq))


@blueprint.post("/warnings/<seq:seq>/acknowledge")
def acknowledge(seq: int) -> Response:
    owner, note = posted("owner"), posted("note")
    with reporting(f"Warning {seq} is acknowledged."), current_ledger().write() as tx:
        senders.acknowledge(tx, current_actor(), seq, owner=owner, note=note)
    return go_on("/warnings")
