"""Checks that people can sign in, also on the day that the sign-on provider is down."""

from collections.abc import Iterator

import httpx

from ledger.access.users import active_user
from ledger.checkup.results import Check, fault, note, ok
from ledger.core import Transaction
from ledger.settings import Settings
from ledger.settings.sso import SECRET_VARIABLE

_SUBJECT = "Single sign-on"


def check_provider(settings: Settings) -> Iterator[Check]:
    if not (sso := settings.sso):
        return
    if not settings.secret(SECRET_VARIABLE):
        yield fault(_SUBJECT, "It has no client secret.", f"Set {SECRET_VARIABLE}.")
    try:
        issuer = str(httpx.get(sso.discovery_url, timeout=10).raise_for_status().json()["issuer"])
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        fix = "Check `sso.issuer`, and that this machine can reach it."
        yield fault(_SUBJECT, f"No OpenID provider answers at {sso.discovery_url}.", fix)
        return
    if issuer.rstrip("/") != sso.issuer:
        yield fault(_SUBJECT, f"The provider calls itself {issuer}.", "Set `sso.issuer` to that.")
    else:
        callback = settings.link("/login/sso/callback")
        yield ok(_SUBJECT, f"{issuer} answers. It must allow the redirect URI {callback}.")


def check_emergency_users(tx: Transaction) -> Iterator[Check]:
    if not (sso := tx.settings.sso):
        return
    if not sso.emergency_users:
        seen = "While the provider is down, nobody can sign in."
        yield note(_SUBJECT, seen, "Name a user with a password in `sso.emergency_users`.")
    for name in sso.emergency_users:
        if not ((user := active_user(tx, name)) and user.password_hash):
            fix = "Add or enable that user, and give them a password."
            yield fault(_SUBJECT, f"The emergency account {name} cannot sign in.", fix)
