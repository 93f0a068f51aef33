"""Get, list, reschedule and cancel."""

import uuid

import pytest

from simulator import Fault
from tests.api.replies import assert_error, send


def test_an_email_reads_as_resends_does_without_its_secrets(rig, api):
    id = send(api, subject="Your code is 482913", cc="copy@to.test", category="login")
    assert api.get(f"/emails/{id}").json["last_event"] == "queued"
    rig.send()

    shown, [mail] = api.get(f"/emails/{id}").json, rig.sim.inbox
    standing = shown.pop("ledger")
    assert shown.keys() == mail.detail().keys()
    assert (shown["to"], shown["cc"], shown["last_event"]) == (mail.to, ["copy@to.test"], "sent")
    assert shown["text"] is None
    assert "482913" not in shown["subject"]
    assert standing.pop("reason")
    assert standing == {
        "state": "completed",
        "next": "none",
        "receipt": mail.id,
        "attempts": 1,
        "used_fallback": False,
        "suppressed": [],
    }


@pytest.mark.both_databases
def test_the_list_pages_both_ways_newest_first(rig, api):
    ids = rig.submit_many(25)[::-1]

    def page(**query):
        reply = api.get("/emails", query_string=query).json
        return [item["id"] for item in reply["data"]], reply["has_more"]

    assert page() == (ids[:20], True)
    assert page(after=ids[19]) == (ids[20:], False)
    assert page(before=ids[10], limit=4) == (ids[6:10], True)
    assert page(before=ids[4], limit=4) == (ids[:4], False)
    for query in ("limit=0", "limit=101", "limit=many", f"after={ids[0]}&before={ids[1]}"):
        assert_error(api.get(f"/emails?{query}"), 422)
    for cursor in (uuid.uuid4(), "%00"):
        assert_error(api.get(f"/emails?after={cursor}"), 404)


def test_the_message_id_is_given_once_a_webhook_or_a_read_back_has_told_it(rig, api):
    def message_ids():
        return [api.get(f"/emails/{id}").json["message_id"] for id in ids]

    ids = [send(api, text=text) for text in "AB"]
    rig.wait("1s")
    first, second = rig.sim.inbox
    rig.post_webhook(rig.sim.webhook(first, "email.sent"))
    assert message_ids() == [first.message_id, None]
    rig.wait("10m")
    assert message_ids() == [first.message_id, second.message_id]


def test_a_filter_on_the_list_is_applied_or_refused(rig, api):
    hers = send(api, to="Jo <jo+a@to.test>")
    send(api)
    send(rig.api("billing"), to="jo+a@to.test")
    listed = api.get("/emails", query_string={"to": "JO+a@to.test"}).json["data"]
    assert [item["id"] for item in listed] == [hers]
    for query in ("to=", "to=jo", "to=a@to.test&to=b@to.test", "status=bounced"):
        assert_error(api.get(f"/emails?{query}"), 422, "`to`")


def test_attachments_are_listed_without_their_content(rig, api):
    files = [
        {"filename": "a.pdf", "content": "AAAAAA=="},
        {"filename": "b", "content": "BEGIN:VCALENDAR", "content_type": "text/calendar"},
        {"path": "https://acme.test/logo?secret", "content_id": "logo"},
    ]
    path = f"/emails/{send(api, attachments=files)}/attachments"
    listed = api.get(path).json["data"]
    assert [(f["filename"], f["content_type"], f["size"]) for f in listed] == [
        ("a.pdf", "application/pdf", 4),
        ("b", "text/calendar", 15),
        (None, "application/octet-stream", None),
    ]
    assert "secret" not in str(listed)
    assert api.get(f"{path}/{listed[1]['id']}").json == {"object": "attachment"} | listed[1]
    assert_error(api.get(f"{path}/{uuid.uuid4()}"), 404)
    assert_error(rig.api("billing").get(path), 404)


def test_the_ledger_holds_scheduled_mail_until_its_latest_time(rig, api):
    path = f"/emails/{send(api, scheduled_at='in 1 hour')}"
    assert api.patch(path, json={"scheduled_at": "2026-03-05T12:00:00Z"}).status_code == 200
    for body in ({}, [], {"scheduled_at": "soon"}, {"scheduled_at": 5}):
        assert_error(api.patch(path, json=body), 422, "`scheduled_at`")

    rig.wait("47h")
    shown = api.get(path).json
    assert (shown["last_event"], shown["scheduled_at"][:16]) == ("scheduled", "2026-03-05 12:00")
    assert not rig.sim.inbox

    rig.wait("1h")
    assert "scheduled_at" not in rig.sim.inbox[0].payload
    assert_error(api.patch(path, json={"scheduled_at": "in 1 hour"}), 422, "not scheduled")
    assert_error(api.post(f"{path}/cancel"), 422, "cannot be recalled")


def test_cancelled_mail_never_leaves(rig, api):
    id = send(api, scheduled_at="in 1 hour")
    for _ in range(2):
        assert api.post(f"/emails/{id}/cancel").json == {"object": "email", "id": id}
    assert_error(api.patch(f"/emails/{id}", json={"scheduled_at": "in 1 min"}), 422)
    rig.wait("2h")
    assert (api.get(f"/emails/{id}").json["last_event"], rig.sim.sends) == ("canceled", [])


def test_cancelling_an_unknown_stops_its_replays_and_promises_nothing(rig, api):
    rig.sim.fail_next(Fault.drop())
    id = send(api)
    rig.send()

    assert_error(api.post(f"/emails/{id}/cancel"), 422, "may already have been accepted")
    rig.wait("1h", every="20m")
    shown = api.get(f"/emails/{id}").json
    assert (shown["ledger"]["state"], shown["last_event"]) == ("unknown", "queued")
    assert len(rig.sim.sends) == 1
