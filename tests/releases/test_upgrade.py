"""Everything that release 0.1.0 stored is still there, and is carried on with."""

import json
import re
import threading
from collections import Counter
from operator import attrgetter

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from ledger.model import Headcount, Operation
from ledger.restoring.restore import restore_backup
from tests.support.pages import visit
from tests.support.rig import ADMIN, APPROVER, ONCALL

# Words that each email's page has, in any case.
ON_ITS_PAGE = {
    "absent": ["absent|not f[io]u?nd"],
    "inconclusive": ["inconclusive", "500"],
    "too early": ["too early"],
    "awaiting approval": ["The customer called", "approv"],
    "declined": ["They have it"],
    "closed": ["Not needed"],
    "token requested": ["accounts team", "new token"],
    "failed for one": ["a@to.test.{,60}delivered", "b@to.test.{,60}failed", "c@to.test"],
    "bounced": ["bounced"],
    "rejected": ["Invalid `to` field"],
    "from the fallback": ["mail@backup.test"],
    "erased": ["erased"],
    "paused": ["Checking the template"],
}
# Since 0.1.0 an email answers for its whole chain, and is `failed` only if nobody can have it.
RESENT = ("resent twice", "first resend", "approved", "failed for one")


def ask(rig, key, path):
    return rig.app.test_client().get(path, headers={"Authorization": f"Bearer {key}"})


def shown(rig, story, name):
    return ask(rig, story.emails[name]["key"], f"/emails/{story.ids[name]}").json


def facts(answer):
    fields = ("id", "from", "to", "cc", "bcc", "reply_to", "tags", "created_at", "scheduled_at")
    standing = ("state", "next", "receipt", "attempts", "used_fallback")
    return (
        {field: answer.get(field) for field in (*fields, "last_event")},
        {field: answer["ledger"][field] for field in standing},
    )


def repeat(rig, request):
    client = rig.app.test_client()
    return client.post(request["path"], json=request["json"], headers=request["headers"])


def assert_repeats_are_recognised(rig, story, *, never_coming):
    for request in story.requests:
        reply = repeat(rig, request)
        if request["got"].get("id") in [story.ids[name] for name in never_coming]:
            assert reply.status_code == 409, request
            assert "other content" not in reply.json["message"]
        else:
            assert reply.json == request["got"], request


def assert_headcounts_match(rig):
    place = attrgetter("state", "next", "reason", "app", "category")
    counted = Counter()
    for row in rig.rows(Headcount):
        counted[place(row)] += row.value
    purged = ("completed", "none", "accepted", "shop", "default")
    assert counted == Counter([purged, *map(place, rig.rows(Operation))])


def new_mail(rig, story):
    """How often each email has reached Resend since the release was stopped."""
    before = {receipt for send in story.sends for receipt in send["accepted"]}
    return Counter(
        name for name, id in story.ids.items() for m in rig.arrived(id) if m.id not in before
    )


@pytest.mark.both_databases
def test_apps_and_people_find_everything(rig, story):
    for name, mail in story.emails.items():
        if "shown" in mail and name not in RESENT:
            assert facts(shown(rig, story, name)) == facts(mail["shown"]), name
    assert_headcounts_match(rig)

    admin = visit(rig, ADMIN)
    pages = {n: admin.read(f"/operations/{id}") for n, id in story.ids.items() if n != "purged"}
    for name, patterns in ON_ITS_PAGE.items():
        for pattern in patterns:
            assert re.search(pattern, pages[name], re.IGNORECASE), (name, pattern, pages[name])
    assert story.ids["second resend"] in admin.get(f"/operations/{story.ids['first resend']}").text
    assert "lapsed.test" in admin.read("/warnings")
    assert "lapsed.test" in admin.read("/warnings/1")
    assert "cancel" in admin.read("/runs/1").lower()
    assert "The customer has nothing" in admin.read("/audit")
    for path in ("/", "/operations", "/triage", "/triage/1", "/triage/1/report", "/spend"):
        admin.read(path)

    def signs_in(name):
        form = {"name": name, "password": story.password}
        return visit(rig).submit("/login", follow=False, **form).status_code == 303

    assert (signs_in("oncall"), signs_in("viewer")) == (True, False)
    assert ask(rig, story.keys["revoked"], "/emails").status_code == 401
    assert ask(rig, story.keys["metrics"], "/metrics").status_code == 200
    assert ask(rig, story.keys["billing"], f"/emails/{story.ids['queued']}").status_code == 404


@pytest.mark.both_databases
def test_work_goes_on_with_the_same_bytes_and_every_repeat_is_recognised(rig, story):
    never_coming = ("corrected", "cancelled in bulk", "expired")
    assert_repeats_are_recognised(rig, story, never_coming=never_coming)
    rig.wait("2m", every="10s")

    replayed = {(request.path, request.key, request.body.decode()) for request in rig.sim.sends}
    for send in story.sends[-2:]:  # a batch that arrived, and an email that did not
        assert not send["answered"]
        assert (send["path"], send["key"], send["body"]) in replayed
    assert shown(rig, story, "batch 7")["ledger"]["receipt"] == [*story.sends[-2]["accepted"]][7]
    assert new_mail(rig, story) == Counter(["to replay", "in flight", "queued", "approved resend"])
    assert "Noted in bulk" in visit(rig, ONCALL).read(f"/operations/{story.ids['absent']}")

    rig.act("approve", story.ids["awaiting approval"], APPROVER)
    rig.wait("1m", every="10s")
    assert [mail.subject for mail in rig.sim.inbox].count("awaiting approval") == 1

    rig.wait("9d")
    assert "scheduled" not in new_mail(rig, story)
    rig.wait("1d")
    assert new_mail(rig, story)["scheduled"] == 1
    assert "paused" not in new_mail(rig, story)
    assert rig.duplicates() == 0
    assert_headcounts_match(rig)


@pytest.mark.both_databases
def test_a_failure_that_was_read_back_is_not_held_against_every_recipient(rig, story):
    assert rig.dossier(story.ids["failed for one"]).row.assessment.only_to == ("b@to.test",)


@pytest.fixture
def events(rig):
    received = []

    @Request.application
    def handler(request):
        received.append(json.loads(request.data))
        return Response()

    server = make_server("127.0.0.1", 0, handler, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    shop = {"events_url": f"http://127.0.0.1:{server.port}", "events_secret_env": "SHOP"}
    rig.configure(app={"shop": shop}, secrets={"SHOP": "whsec_c2hvcA=="})
    yield received
    server.shutdown()


def test_queued_events_are_posted(rig, story, events):
    rig.wait("6h", every="2h")
    assert {(event["type"], event["data"]["email_id"]) for event in events} >= {
        ("email.delivered", story.ids["delivered"]),
        ("email.failed", story.ids["failed for one"]),
        ("ledger.rejected", story.ids["rejected"]),
        ("ledger.token_requested", story.ids["token requested"]),
    }


@pytest.mark.both_databases
def test_a_backup_restores_and_sends_nothing(open_ledger, storage, story, backup):
    rig = open_ledger(storage)
    restore_backup(rig.ledger, backup, replace=False, progress=lambda *_: None)
    rig.configure()
    rig.wait("20m", every="10m")

    states = {n: shown(rig, story, n)["ledger"]["state"] for n in story.ids if n != "purged"}
    assert {states[name] for name in ("delivered", "found", "batch 0", "batch 11")} == {"completed"}
    assert {states[name] for name in ("scheduled", "queued", "in flight")} == {"unknown"}
    assert states["cancelled in bulk"] == "cancelled"
    assert_repeats_are_recognised(rig, story, never_coming=("corrected", "cancelled in bulk"))
    assert rig.sim.sends == []
    assert_headcounts_match(rig)
