"""Checks the bearer key, before any of the body is read."""

from collections.abc import Callable

from flask import request

from dashboard.context import current_ledger
from dashboard.problems import ProblemError
from dashboard.wording.users import LAPSES
from ledger.access.audit import Actor
from ledger.access.keys import Caller, authenticate, is_revoked, operator_behind
from ledger.core import Ledger
from ledger.formats.wire import KEY_MARK
from ledger.model import Scope

Check = Callable[[Ledger, str], Caller | None]


def require_key(*scopes: Scope, check: Check = authenticate) -> Caller:
    scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise ProblemError(401, "missing_api_key", "Missing API key in the authorization header.")
    caller = check(current_ledger(), key.strip())
    if caller is None:
        raise ProblemError(401, "validation_error", f"API key is invalid. {_why_not(key.strip())}")
    if caller.scope not in scopes:
        needed = " or ".join(scopes)
        raise ProblemError(401, "restricted_api_key", f"This needs a key with the {needed} scope.")
    return caller


def require_operator() -> Actor:
    caller = require_key(Scope.OPERATOR)
    found = operator_behind(current_ledger(), caller)
    if isinstance(found, Actor):
        return found
    why = f"Its user, {caller.app}, {LAPSES[found]}."
    raise ProblemError(401, "validation_error", f"API key is invalid. {why}")


def _why_not(key: str) -> str:
    if not key.startswith(KEY_MARK):
        return "Use a key from `sendledger key create`, not Resend's own."
    if is_revoked(current_ledger(), key):
        return "It has been revoked. Ask an admin for a new one."
    return "This ledger did not make it. Check that it is whole, and that the URL is right."
