"""The routes by which apps test a Resend key. They know what a sending key is told there."""

from typing import NoReturn

from flask import Blueprint

from dashboard.api.keys import require_key
from dashboard.problems import ProblemError
from ledger.model import Scope

blueprint = Blueprint("resend_account", __name__)

_ALL = ("GET", "POST", "PATCH", "DELETE")


@blueprint.route("/domains", methods=_ALL, strict_slashes=False)
@blueprint.route("/domains/<id>", methods=_ALL)
@blueprint.route("/api-keys", methods=_ALL, strict_slashes=False)
def restricted(id: str = "") -> NoReturn:
    require_key(Scope.SEND, Scope.TRIAL)
    raise ProblemError(401, "restricted_api_key", "This API key is restricted to only send emails")
