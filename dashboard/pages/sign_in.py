"""Signing in."""

from typing import Any

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug import Response

from dashboard.context import current_ledger, shareable
from dashboard.pages import openid
from dashboard.pages.guard import StaleFormError, enter
from dashboard.pages.parts.forms import own_page, posted
from ledger.access import logins, passwords, sso
from ledger.access.users import active_user, list_users, user_name
from ledger.errors import ForbiddenError
from ledger.model import Role

blueprint = Blueprint("sign_in", __name__)


@blueprint.get("/login")
def form(refusal: str | None = None, errand: dict[str, str] | None = None) -> str:
    with current_ledger().read() as tx:
        users = [user for user in list_users(tx) if user.active]
    users.sort(key=lambda user: list(Role).index(user.role))
    return render_template("sign_in.html", users=users, refusal=refusal, errand=errand or _errand())


@blueprint.post("/login")
def submit() -> ResponseReturnValue:
    password, source = request.form.get("password", ""), request.remote_addr or ""
    try:
        token = passwords.sign_in(current_ledger(), posted("name"), password, source=source)
    except passwords.ThrottledError as error:
        return form(str(error)), 429, {"Retry-After": str(passwords.THROTTLE_WINDOW.seconds)}
    except ForbiddenError as error:
        return form(str(error)), 403
    return _arrive(token, _errand())


@blueprint.get("/login/sso")
def to_provider() -> ResponseReturnValue:
    try:
        return openid.begin(shareable("/login/sso/callback"), _errand())
    except openid.SsoError as error:
        return form(str(error)), error.status


@blueprint.get("/login/sso/callback")
def from_provider() -> ResponseReturnValue:
    errand = openid.errand()
    try:
        return _arrive(sso.sign_in(current_ledger(), openid.finish()), errand)
    except openid.SsoError as error:
        if errand is None and current_user.is_authenticated:  # another tab got there first
            return redirect(url_for("overview.show"), 303)
        return form(str(error), errand), error.status
    except ForbiddenError as error:
        return form(str(error), errand), 403


@blueprint.post("/login/demo")
def as_demo_user() -> ResponseReturnValue:
    if not current_app.config["DEMO"]:
        abort(404)
    with current_ledger().write() as tx:
        token = logins.open_login(tx, active_user(tx, posted("name")) or abort(404))
    return _arrive(token, _errand())


@blueprint.errorhandler(StaleFormError)
def start_again(_error: StaleFormError) -> Response:
    """Another tab has signed in or out since this one was loaded."""
    if current_user.is_authenticated and user_name(posted("name")) == current_user.actor.name:
        return _go_on(_errand())
    query: dict[str, Any] = _errand() | {"again": "yes"}
    return redirect(url_for(".form", **query), 303)


def _errand() -> dict[str, str]:
    """Where the visitor was going, and whether a form of theirs was turned back."""
    return {name: value for name in ("next", "unsaved") if (value := request.values.get(name))}


def _arrive(token: str, errand: dict[str, str] | None) -> Response:
    enter(token)
    return _go_on(errand or {})


def _go_on(errand: dict[str, str]) -> Response:
    if "unsaved" in errand:
        flash("You had been signed out. Check the form, and send it again.", "error")
    return redirect(own_page(errand.get("next", "")) or url_for("overview.show"), 303)
