"""Resend's email routes."""

from typing import Any
from uuid import UUID

from flask import Blueprint, request

from dashboard.api.bodies import body_chunks
from dashboard.api.keys import require_key
from dashboard.context import current_ledger
from dashboard.wording.outlook import ahead
from ledger.access.keys import Caller, authenticate_sender
from ledger.errors import InvalidError
from ledger.intake import requests
from ledger.intake.body import MAX_REQUEST_BYTES, read_json
from ledger.intake.headers import read_dry_run
from ledger.intake.identity import read_caller_key
from ledger.model import Operation, Scope
from ledger.operations.outlook import Outlook
from ledger.reports.operations.attachments import get_attachment, list_attachments
from ledger.reports.operations.emails import get_email, list_emails

blueprint = Blueprint("emails", __name__, url_prefix="/emails")

Json = dict[str, Any]


@blueprint.post("", strict_slashes=False)
def send() -> Json:
    caller, options = require_key(Scope.SEND, Scope.TRIAL, check=authenticate_sender), _options()
    return {"id": requests.send(current_ledger(), caller, _body(), **options)}


@blueprint.post("/batch")
def send_batch() -> Json | tuple[Json, int]:
    caller, options = _caller(), _options()
    mode = request.headers.get("x-batch-validation", "strict").strip().lower()
    if mode not in ("strict", "permissive", "none", ""):  # the Python SDK sends None as text
        raise InvalidError("The `x-batch-validation` header must be `strict` or `permissive`.")
    strict = mode != "permissive"
    result = requests.send_batch(current_ledger(), caller, _body(), strict=strict, **options)
    reply: Json = {"data": [{"id": id} for id in result.ids]}
    if strict:
        return reply
    errors = [{"index": index, "message": str(error)} for index, error in result.errors.items()]
    return reply | {"errors": errors}, 202 if errors else 200


@blueprint.get("", strict_slashes=False)
def index() -> Json:
    caller = _caller()
    for name, values in request.args.lists():
        if name not in ("limit", "after", "before", "to") or len(values) > 1:
            # Ignoring it would pass the app's whole mail off as the answer.
            raise InvalidError("A list takes only `to`, `limit`, `after` and `before`, once each.")
    limit = request.args.get("limit", 0, type=int) if "limit" in request.args else 20
    to, after, before = map(request.args.get, ("to", "after", "before"))
    if not 1 <= limit <= 100:
        raise InvalidError("The `limit` must be a number from 1 to 100.")
    if after and before:
        raise InvalidError("Give either `after` or `before`, not both.")
    with current_ledger().read() as tx:
        return list_emails(tx, caller, _reason, to=to, limit=limit, after=after, before=before)


@blueprint.get("/<uuid:id>")
def show(id: UUID) -> Json:
    caller = _caller()
    with current_ledger().read() as tx:
        return get_email(tx, caller, str(id), _reason)


@blueprint.get("/<uuid:id>/attachments")
def attachments(id: UUID) -> Json:
    caller = _caller()
    with current_ledger().read() as tx:
        return {"object": "list", "has_more": False, "data": list_attachments(tx, caller, str(id))}


@blueprint.get("/<uuid:id>/attachments/<uuid:file>")
def attachment(id: UUID, file: UUID) -> Json:
    caller = _caller()
    with current_ledger().read() as tx:
        return get_attachment(tx, caller, str(id), str(file))


@blueprint.patch("/<uuid:id>")
def reschedule(id: UUID) -> Json:
    requests.reschedule(current_ledger(), _caller(), str(id), _body())
    return {"object": "email", "id": str(id)}


@blueprint.post("/<uuid:id>/cancel")
def cancel(id: UUID) -> Json:
    requests.cancel(current_ledger(), _caller(), str(id))
    return {"object": "email", "id": str(id)}


def _reason(op: Operation, outlook: Outlook) -> str:
    return ahead(current_ledger(), op, outlook, for_app=True)


def _caller() -> Caller:
    return require_key(Scope.SEND, Scope.TRIAL)


def _options() -> Json:
    for name, _ in request.headers:
        if name.lower().startswith("x-sendledger-") and name.lower() != "x-sendledger-dry-run":
            # Ignoring it would quietly turn off deduplication or a deadline.
            raise InvalidError(f"`{name}` belongs in the email's `headers`, not the request's.")
    return {
        "key": read_caller_key(request.headers.get("Idempotency-Key")),
        "dry_run": read_dry_run(request.headers.get("X-Sendledger-Dry-Run", "false")),
    }


def _body() -> object:
    return read_json(body_chunks(MAX_REQUEST_BYTES))
