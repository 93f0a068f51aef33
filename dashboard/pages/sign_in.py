"""Signing in and out."""

from flask import Blueprint, abort, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_user

from dashboard.context import current_ledger
from dashboard.pages.guard import load_login
from dashboard.pages.parts.forms import go_on, posted
from ledger.access import logins
from ledger.access.users import active_user, list_users
from ledger.errors import ForbiddenError
from ledger.model import Role

blueprint = Blueprint("sign_in", __name__)


@blueprint.get("/login")
def form(refusal: str | None = None) -> str:
    with current_ledger().read() as tx:
        users = [user for user in list_users(tx) if not user.disabled_at]
    users.sort(key=lambda user: list(Role).index(user.role))
    return render_template("sign_in.html", users=users, refusal=refusal)


@blueprint.post("/login")
def submit() -> ResponseReturnValue:
    password, source = request.form.get("password", ""), request.remote_addr or ""
    try:
        token = logins.sign_in(current_ledger(), posted("name"), password, source=source)
    except logins.ThrottledError as error:
        return form(str(error)), 429, {"Retry-After": str(logins.THROTTLE_WINDOW.seconds)}
    except ForbiddenError as error:
        return form(str(error)), 403
    return _enter(token)


@blueprint.post("/login/demo")
def as_demo_user() -> ResponseReturnValue:
    if not current_app.config["DEMO"]:
        abort(404)
    with current_ledger().write() as tx:
        token = logins.open_login(tx, active_user(tx, posted("name")) or abort(404))
    return _enter(token)


@blueprint.post("/logout")
def leave() -> ResponseReturnValue:
    with current_ledger().write() as tx:
        logins.sign_out(tx, current_user.id)
    session.clear()
    return redirect("/login", 303)


def _enter(token: str) -> ResponseReturnValue:
    session.clear()  # a CSRF token from before the sign-in must not outlive it
    login_user(load_login(token) or abort(403))
    return go_on("/")
