"""Pages pass axe, and fit a phone. The tests of each person's work have the rest."""

import pytest

from simulator import Fault
from tests.support import scenes
from tests.support.browser import PHONE, WIDE, scrolls_sideways, serious_findings
from tests.support.pages import visit
from tests.support.rig import ADMIN
from tests.support.steps import report

LONG = "unbroken" * 7


def check(page):
    page.evaluate("document.querySelectorAll('.action').forEach((step) => step.open = true)")
    assert serious_findings(page) == [], page.url
    assert not scrolls_sideways(page), page.url


def check_each(page, *paths, status=200):
    for path in paths:
        assert page.goto(path).status == status, path
        check(page)


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", WIDE), ("dark", PHONE)], ids=["wide", "phone"]
)
def test_the_on_call_pages_when_full(rig, site, scheme, viewport):
    asked = scenes.awaiting_approval(rig, LONG, subject="a_word_" * 20, to=f"{LONG}@to.test")
    rig.set_policy("other", owner=LONG[:100])
    rig.act("hand_over", scenes.refused(rig, LONG), owner=LONG[:100])
    admin = visit(rig, ADMIN)
    admin.submit("/pauses", category="digest", why=LONG)
    admin.submit("/runs", action="approve", q="")
    admin.submit("/runs", action="claim", q="")
    admin.submit("/runs/2")

    page = site.open(ADMIN, "about:blank", viewport=viewport, color_scheme=scheme)
    check_each(
        page,
        *("/", "/operations", f"/operations/{asked}", "/triage", "/triage/2"),
        *("/triage/1/report", "/runs/1", "/runs/2"),
    )


def test_the_pages_of_a_new_ledger_and_of_a_mistake(site):
    page = site.open(None, "/login", viewport=PHONE, color_scheme="dark")
    check(page)

    page = site.open(ADMIN, "about:blank", viewport=PHONE)
    check_each(page, "/", "/operations", "/triage", "/triage?queue=unknown", "/warnings", "/spend")
    check_each(page, "/account", "/manual/runbook", "/audit?who=nobody", f"/operations?q={LONG}")
    check_each(page, "/operations?q=stat:x", status=422)
    check_each(page, "/nowhere", status=404)


def test_the_pages_of_bounces_and_of_a_failover(rig, site, relay, monkeypatch):
    rig.lend_clock_to_webhook_verifier(monkeypatch)
    bounced = rig.submit(to=f"{LONG}@to.test", category=LONG)
    rig.send()
    report(rig, bounced, "bounced", f"{LONG}@to.test")
    rig.sim.fail_when(lambda request: Fault.error_500())
    rig.submit_many(5)
    rig.send()

    page = site.open(ADMIN, "about:blank", viewport=PHONE, color_scheme="dark")
    check_each(page, "/delivery", "/delivery/suppressions", "/warnings/1")


def test_the_pages_that_lie_one_step_further(rig, site):
    id = scenes.awaiting_approval(rig, to=f"{LONG}@to.test")
    rig.submit(sender=f"{LONG}@broken.test")
    rig.wait("1s")
    page = site.open(ADMIN, "about:blank", viewport=PHONE, color_scheme="dark")
    check_each(page, "/triage?queue=approval", "/warnings/1")

    page.goto(f"/operations/{id}")
    page.get_by_role("button", name="Erase the content…").click()
    page.get_by_role("link", name="Go back").wait_for()
    check(page)

    for field, text, way_back in (
        ("Address", f"{LONG}@to.test", "Go back"),
        ("App or user", LONG, "I have copied it"),
    ):
        page.goto("/admin")
        page.get_by_label(field, exact=True).fill(text)
        page.keyboard.press("Enter")
        page.get_by_role("link", name=way_back).wait_for()
        check(page)
