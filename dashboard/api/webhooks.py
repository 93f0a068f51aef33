"""Signed events from Resend."""

from flask import Blueprint, request

from dashboard.context import current_ledger
from dashboard.problems import ProblemError
from ledger.errors import ForbiddenError
from ledger.settling.webhooks import LARGEST_WEBHOOK_BYTES, receive_webhook

blueprint = Blueprint("webhooks", __name__)


@blueprint.post("/webhooks/resend")
def resend() -> dict[str, bool]:
    request.max_content_length = LARGEST_WEBHOOK_BYTES
    try:
        receive_webhook(current_ledger(), request.get_data(), dict(request.headers))
    except ForbiddenError as error:
        raise ProblemError(401, "invalid_signature", str(error)) from None
    return {"received": True}
