"""A page keeps itself up to date, and never gets in the way."""

import pytest
from playwright.sync_api import expect

from ledger.errors import UnavailableError
from tests.support.rig import ONCALL


@pytest.fixture
def page(rig, site):
    """The list of operations, in a browser whose timers wait to be moved."""
    rig.submit(subject="Older")
    page = site.open(ONCALL, "about:blank")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto("/operations")
    return page


def asks_for_a_refresh(page):
    """Lets the time for one refresh pass."""
    page.evaluate("asked = false; addEventListener('htmx:config:request', () => asked = true)")
    page.clock.run_for(5000)
    return page.evaluate("asked")


def finish_refresh(page):
    page.clock.resume()  # htmx needs its timers to finish a swap
    expect(page.get_by_role("link", name="Newer")).to_be_visible()


def test_a_refresh_keeps_focus_open_details_and_the_chart(rig, page):
    page.get_by_text("Search fields").click()
    page.keyboard.press("j")
    rig.submit(subject="Newer")
    assert asks_for_a_refresh(page)

    finish_refresh(page)
    expect(page.get_by_role("link", name="Older")).to_be_focused()
    expect(page.get_by_text("domain:example.com")).to_be_visible()
    expect(page.locator("canvas")).to_have_count(1)


def test_it_waits_while_rows_are_ticked_or_a_search_is_typed(rig, page):
    box = page.get_by_role("checkbox", name="Tick the email")
    box.check()
    rig.submit(subject="Newer")
    assert not asks_for_a_refresh(page)
    expect(box).to_be_checked()
    expect(page.get_by_text("Paused while something is ticked")).to_be_visible()

    page.get_by_role("searchbox").fill("half a wor")
    box.uncheck()
    assert not asks_for_a_refresh(page)
    page.get_by_role("searchbox").clear()
    page.get_by_role("searchbox").blur()
    assert asks_for_a_refresh(page)
    finish_refresh(page)


def test_it_stops_in_a_hidden_tab(page):
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert not asks_for_a_refresh(page)


def test_a_lapsed_login_goes_to_sign_in(rig, page):
    rig.skip("13h")
    page.clock.run_for(5000)

    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.url.endswith("/login?next=/operations")
    expect(page.get_by_role("navigation")).to_have_count(0)


def test_it_says_when_it_is_stale_and_recovers(rig, site, page, monkeypatch):
    def fail():
        raise UnavailableError("connection refused")

    with monkeypatch.context() as outage:
        outage.setattr(rig.ledger.database, "read", fail)
        page.clock.run_for(5000)
        expect(page.get_by_role("alert")).to_contain_text("stale: it shows 3 Mar 12:00:00")
        expect(page.get_by_role("link", name="Older")).to_be_visible()

    rig.submit(subject="Newer")
    page.clock.run_for(5000)
    finish_refresh(page)
    expect(page.get_by_role("alert")).to_be_hidden()
    site.complaints = [complaint for complaint in site.complaints if "503" not in complaint]
