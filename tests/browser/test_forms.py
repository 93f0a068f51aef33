"""What a person types is not lost."""

from playwright.sync_api import expect

from ledger.access.users import hash_password
from ledger.model import AuditEntry
from tests.support import scenes
from tests.support.rig import ADMIN, ONCALL

NOTE = "Rang them: <b>nothing</b> in spam.\nЖдём ответа. " * 30


def type_note(page):
    page.get_by_text("Add a note").first.click()
    page.locator("#note-form textarea").fill(NOTE)


def sign_in(page):
    page.get_by_label("Name").fill("oncall")
    page.get_by_label("Password").fill("correct horse")
    page.get_by_role("button", name="Sign in").click()


def test_a_note_outlasts_a_lapsed_login_and_a_sign_in_elsewhere(rig, site):
    rig.add_cast(hash_password("correct horse"))
    page = site.open(ONCALL, f"/operations/{scenes.unknown(rig)}")
    note, save = page.locator("#note-form textarea"), page.locator("#note-form button")
    type_note(page)
    rig.skip("12h")

    save.click()
    expect(page.get_by_text("Nothing was saved")).to_be_visible()
    expect(page.get_by_role("blockquote")).to_have_text(NOTE)
    sign_in(page)
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    expect(note).to_have_value(NOTE)

    other_tab = page.context.new_page()
    other_tab.goto("/login")
    sign_in(other_tab)
    other_tab.wait_for_url("/")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("from an earlier sign-in")
    expect(note).to_have_value(NOTE)

    save.dblclick()
    expect(page.get_by_role("status")).to_be_visible()
    expect(note).to_have_value("")
    assert len(rig.rows(AuditEntry, action="note")) == 1


def test_a_refused_form_comes_back_filled_but_for_its_password(site):
    page = site.open(ADMIN, "/admin")
    form = page.get_by_role("form", name="Add a user")
    form.get_by_label("Name").fill("Maria Garcia")
    form.get_by_label("Password").fill("correct horse")
    form.get_by_label("Role").select_option("manager")
    form.get_by_role("button").click()

    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved. A user's name is")
    expect(form.get_by_label("Name")).to_have_value("Maria Garcia")
    expect(form.get_by_label("Role")).to_have_value("manager")
    expect(form.get_by_label("Password")).to_be_empty()
