import html
import re

import pytest

from ledger.access.audit import COMMAND_LINE, Actor, audit
from ledger.access.users import hash_password, set_password
from ledger.model import Role
from tests.support.pages import text_of, visit
from tests.support.rig import MANAGER, ONCALL, VIEWER


def log(rig, actor, action, *subjects, note=None):
    with rig.ledger.write() as tx:
        for subject in subjects:
            audit(tx, actor, action, subject, note)


def test_subjects_lead_to_their_pages_and_notes_stay_text(rig):
    id = rig.submit()
    rig.act("cancel", id, note="<b>Wrong</b> customer")
    log(rig, ONCALL, "retry", "run 7")
    log(rig, MANAGER, "acknowledge", "warning 3")

    page = visit(rig, VIEWER).get("/audit")

    assert f"3 Mar 12:00:00 oncall Cancel {id} <b>Wrong</b> customer" in text_of(page)
    for path in (f"/operations/{id}", "/runs/7", "/warnings/3"):
        assert f'href="{path}"' in page.text


def test_filters_come_from_the_url(rig):
    log(rig, ONCALL, "retry", "run 1")
    rig.skip("1d")
    log(rig, ONCALL, "close", "run 2")
    log(rig, MANAGER, "retry", "run 3")
    viewer = visit(rig, VIEWER)

    def runs(**filters):
        return re.findall(r"run (\d)", viewer.read("/audit", **filters))

    assert runs(who="oncall") == ["2", "1"]
    assert runs(action="retry", since="2h") == ["3"]
    assert runs(subject=" run 2 ") == ["2"]
    assert runs(until="2026-03-03") == ["1"]
    assert "No action matches This covers the last 400 days" in viewer.read("/audit", who="nobody")
    refused = viewer.get("/audit?since=whenever")
    assert refused.status_code == 422
    assert "since: takes a time such as" in text_of(refused)


def test_older_pages_keep_the_filters_and_ignore_new_entries(rig):
    log(rig, MANAGER, "retry", "run 999")
    log(rig, ONCALL, "retry", *(f"run {n}" for n in range(1, 53)))
    viewer = visit(rig, VIEWER)
    older = re.search(r'href="([^"]+)">Older', viewer.get("/audit?who=oncall").text)[1]
    log(rig, ONCALL, "retry", "run 53")

    page = viewer.read(html.unescape(older))

    assert re.findall(r"run (\d+)", page) == ["2", "1"]
    assert "Older" not in page


@pytest.mark.both_databases
def test_the_search_takes_what_people_type(rig):
    id = rig.submit()
    log(rig, MANAGER, "acknowledge", "warning 1", "warning 12", note="Мария fixes DNS (100%)")
    log(rig, Actor("maria", Role.ONCALL), "cancel", id)
    log(rig, ONCALL, "hand_over", "run 1", note="To Maria")
    viewer = visit(rig, VIEWER)

    def found(typed):
        return re.findall("data-open>(.+?)<", viewer.get("/audit", query_string=typed).text)

    for typed, subjects in {
        "Warning 1": ["warning 1"],
        "warning #12": ["warning 12"],
        "https://ledger.acme.test/warnings/1": ["warning 1"],
        "Maria": ["run 1", id],
        "“Hand over” maria,": ["run 1"],
        "мария dns (100%)": ["warning 12", "warning 1"],
        f"https://ledger.acme.test/operations/{id.upper()}": [id],
        id[:8]: [id],
        "m.ria": [],
    }.items():
        assert found({"subject": typed}) == subjects, typed
    assert found({"who": "Maria"}) == [id]
    statuses = [viewer.get(f"/audit?subject={'ж' * n}").status_code for n in (300, 301)]
    assert statuses == [200, 422]


def test_failed_sign_ins_are_listed_without_what_was_typed(rig):
    viewer, stranger = visit(rig, VIEWER), visit(rig)
    with rig.ledger.write() as tx:
        set_password(tx, COMMAND_LINE, "oncall", hash_password("correct horse"))
    for name in ("correct horse", *["OnCall"] * 9):
        stranger.submit("/login", name=name, password="a guess")

    page = viewer.read("/audit", action="failed_sign_in")

    assert page.count("a visitor Failed sign in oncall Wrong password. From 127.0.0.1") == 5
    assert "an unknown name No such user" in page
    assert "horse" not in page
