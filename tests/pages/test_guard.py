"""Every route, with every role and with none."""

import re

import pytest

from dashboard import api
from ledger.errors import UnavailableError
from ledger.model import AuditEntry, Role
from tests.support import scenes
from tests.support.pages import text_of, visit
from tests.support.rig import ADMIN, MANAGER, ONCALL, VIEWER

OPEN = r"/login.*|/static/.*|/healthz|/readyz"
# The first that matches decides. Any other page is for viewers to read, and on-call to post to.
ROLES = (
    (r"/account.*", Role.VIEWER),
    (r"/admin.*|.*/reveal|.*/erase", Role.ADMIN),
    (r".*\.csv|/warnings/1/.*|.*/raise", Role.MANAGER),
)


@pytest.fixture
def routes(rig):
    """(method, path, is a page) for each route that is not open to all."""
    id = scenes.refused(rig)

    def filled(placeholder):
        if "uuid:" in placeholder[0] or placeholder[1] == "id":
            return id
        return {"provider": "resend"}.get(placeholder[1], "1")

    return [
        (
            method,
            re.sub(r"<(?:[^>]+:)?(\w+)>", filled, rule.rule),
            rule.endpoint.partition(".")[0] not in api.BLUEPRINTS,
        )
        for rule in rig.app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
        if not re.fullmatch(OPEN, rule.rule)
    ]


def role_needed(method, path):
    usual = Role.VIEWER if method == "GET" else Role.ONCALL
    return next((role for pattern, role in ROLES if re.fullmatch(pattern, path)), usual)


def test_without_a_login_or_a_key_every_route_refuses(rig, routes):
    nobody = visit(rig)
    for method, path, is_page in routes:
        response = nobody.open(path, method=method)
        if is_page:
            assert response.location.startswith("/login"), path
        else:
            assert response.status_code in (401, 403), path


@pytest.mark.parametrize("actor", [VIEWER, ONCALL, MANAGER, ADMIN], ids=lambda actor: actor.name)
def test_each_role_reaches_its_own_pages_and_no_others(rig, routes, actor):
    visitor = visit(rig, actor)
    for method, path, is_page in routes:
        if not is_page:
            assert visitor.open(path, method=method).status_code in (401, 403), path
        elif path != "/logout":
            response = visitor.get(path) if method == "GET" else visitor.submit(path, follow=False)
            allowed = actor.role.includes(role_needed(method, path))
            assert (response.status_code != 403) == allowed, (method, path)
            assert response.status_code < 500, (method, path)


def test_no_form_is_taken_without_its_csrf_token(rig, routes):
    admin = visit(rig, ADMIN)
    posts = [path for method, path, is_page in routes if is_page and method == "POST"]
    for path in (*posts, "/login", "/login/demo"):
        response = admin.post(path, data={"action": "retry", "why": "Because"})
        assert (response.status_code, "CSRF token" in response.text) == (400, True), path
    assert [entry.action for entry in rig.rows(AuditEntry)] == ["sign_in"]


def test_pages_carry_a_strict_policy_and_the_api_no_cookie(rig):
    page = visit(rig, VIEWER).get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"

    assert not {"Set-Cookie", "Vary"} & set(rig.api().get("/emails").headers.keys())


def test_a_large_form_is_refused(rig):
    assert visit(rig, ONCALL).submit("/pauses", why="x" * 100_000).status_code == 413


def test_a_number_too_large_for_the_database_is_not_found(rig):
    assert visit(rig, VIEWER).get(f"/triage/{10**30}").status_code == 404


def test_the_error_page_needs_no_database(rig, monkeypatch):
    viewer = visit(rig, VIEWER)

    def fail():
        raise UnavailableError("connection refused")

    monkeypatch.setattr(rig.ledger.database, "read", fail)
    response = viewer.get("/")
    assert response.status_code == 503
    assert "cannot reach its database" in text_of(response)
