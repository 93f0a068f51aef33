"""Checks the bearer key, before any of the body is read."""

from collections.abc import Callable

from flask import request

from dashboard.context import current_ledger
from dashboard.problems import ProblemError
from ledger.access.keys import Caller, authenticate
from ledger.core import Ledger
from ledger.model import Scope

Check = Callable[[Ledger, str], Caller | None]


def require_key(*scopes: Scope, check: Check = authenticate) -> Caller:
    scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise ProblemError(401, "missing_api_key", "Missing API key in the authorization header.")
    caller = check(current_ledger(), key.strip())
    if caller is None:
        hint = "Use a key from `sendledger key create`, not Resend's own."
        raise ProblemError(401, "validation_error", f"API key is invalid. {hint}")
    if caller.scope not in scopes:
        needed = " or ".join(scopes)
        raise ProblemError(401, "restricted_api_key", f"This needs a key with the {needed} scope.")
    return caller
