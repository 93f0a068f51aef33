"""A page keeps itself up to date, and never gets in the way."""

import pytest
from playwright.sync_api import expect

from ledger.errors import UnavailableError
from tests.support import scenes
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


def refresh(page):
    """Lets one refresh be asked for, and be dealt with."""
    page.evaluate("done = false; addEventListener('htmx:finally:swap', () => done = true)")
    page.clock.run_for(5000)
    page.clock.resume()
    page.wait_for_function("() => done")


def test_it_waits_while_rows_are_ticked_or_a_search_is_typed(rig, page):
    box = page.get_by_role("checkbox", name="Tick the email")
    box.check()
    rig.submit(subject="Newer")
    refresh(page)
    expect(box).to_be_checked()
    expect(page.get_by_text("Paused while something is ticked")).to_be_in_viewport()

    page.get_by_role("searchbox").fill("half a wor")
    box.uncheck()
    refresh(page)
    expect(page.get_by_text("Paused while a form is in use")).to_be_visible()

    page.get_by_role("searchbox").clear()
    page.get_by_role("searchbox").blur()
    refresh(page)
    expect(page.get_by_text("Paused while the pointer is on a row")).to_be_visible()
    expect(page.get_by_role("link", name="Newer")).to_have_count(0)

    page.mouse.move(0, 0)
    refresh(page)
    expect(page.get_by_role("link", name="Newer")).to_be_visible()


def test_a_refresh_leaves_the_screen_where_it_was_scrolled_to(rig, page):
    rig.submit_many(40)
    page.reload()
    page.keyboard.press("j")
    page.evaluate("scrollTo(0, 1200)")
    row = page.locator(f"#{page.locator('[data-row]').nth(25).get_attribute('id')}")
    before = row.bounding_box()["y"]
    rig.submit(subject="Newer")
    refresh(page)

    expect(page.get_by_role("link", name="Newer")).to_be_attached()
    assert row.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_going_back_ticks_no_other_emails(rig, page):
    page.get_by_role("checkbox", name="Tick the email").check()
    page.get_by_label("Bulk action").select_option("cancel")
    page.get_by_role("button", name="Preview ticked").click()
    expect(page.get_by_role("link", name="Your search")).to_be_visible()
    rig.submit(subject="Newer")
    page.go_back()

    expect(page.get_by_role("link", name="Newer")).to_be_visible()
    page.wait_for_load_state()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_the_headline_and_the_title_go_on_while_text_is_selected(rig, page):
    rig.send()
    scenes.keep_worker_alive(rig)
    page.goto("/")
    page.get_by_role("heading", name="Mail is flowing").select_text()
    refresh(page)
    assert page.evaluate("getSelection().toString()").strip() == "Mail is flowing"

    rig.skip("1m")
    refresh(page)
    expect(page.get_by_role("heading", name="Mail is not being sent")).to_be_visible()
    expect(page).to_have_title("Not sending · Overview · Sendledger")


def test_it_stops_in_a_hidden_tab_whose_title_says_how_old_it_is(page):
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert not asks_for_a_refresh(page)
    assert page.title().startswith("As of 12:00 · ")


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
        expect(page.locator("footer")).to_contain_text("Stale · as of")
        assert page.title().startswith("As of 12:00 · ")

    rig.submit(subject="Newer")
    page.clock.run_for(5000)
    finish_refresh(page)
    expect(page.get_by_role("alert")).to_be_hidden()
    site.complaints = [complaint for complaint in site.complaints if "503" not in complaint]
