from datetime import timedelta

import pytest


@pytest.fixture
def ids(sim, http, email):
    http.post("/emails/batch", json=[email] * 5)
    return [each.id for each in sim.inbox]


def page(http, **query):
    listing = http.get("/emails", params=query).json()
    return [item["id"] for item in listing["data"]], listing["has_more"]


def test_only_a_get_shows_tags_and_bodies(send, http):
    tags = [{"name": "operation", "value": "op_1"}]
    receipt = send({"tags": tags, "text": None, "html": "<p>Hi</p>"}).json()["id"]
    [item] = http.get("/emails").json()["data"]
    assert item["created_at"] == "2026-08-08 17:58:15.369000+00"
    assert not item.keys() & {"tags", "html", "text"}
    extras = {"object": "email", "tags": tags, "html": "<p>Hi</p>", "text": "Hi"}
    assert http.get(f"/emails/{receipt}").json() == item | extras


def test_pages_run_newest_first_from_either_cursor(http, ids):
    assert page(http, limit=2) == ([ids[4], ids[3]], True)
    assert page(http, limit=3, after=ids[3]) == ([ids[2], ids[1], ids[0]], False)
    assert page(http, limit=2, before=ids[0]) == ([ids[2], ids[1]], True)


@pytest.mark.parametrize(
    ("path", "status"),
    [("?limit=101", 422), ("?after=a&before=b", 422), ("?after=a", 404), ("/not-a-uuid", 422)],
)
def test_bad_reads(http, path, status):
    assert http.get(f"/emails{path}").status_code == status


def test_an_email_is_visible_from_the_lag_until_retention_ends(sim, clock, http, ids):
    def sightings():
        return http.get(f"/emails/{ids[0]}").status_code, len(page(http)[0])

    sim.list_lag = timedelta(seconds=5)
    assert sightings() == (404, 0)
    clock.advance(seconds=5)
    assert sightings() == (200, 5)
    clock.advance(days=30)
    assert sightings() == (404, 0)


def test_a_forgotten_email_is_denied_but_stays_in_the_inbox(sim, http, ids):
    sim.forget(sim.inbox[4])
    assert http.get(f"/emails/{ids[4]}").status_code == 404
    assert page(http) == (ids[3::-1], False)
    assert len(sim.inbox) == 5


def test_scheduled_mail_leaves_when_due(clock, send, http):
    receipt = send({"scheduled_at": "in 1 hour", "cc": "bounced+a@to.test"}).json()["id"]
    assert http.get(f"/emails/{receipt}").json()["last_event"] == "scheduled"
    clock.advance(hours=1)
    assert http.get(f"/emails/{receipt}").json()["last_event"] == "bounced"


def test_a_sending_key_cannot_read(sim, http):
    reply = http.get("/emails", headers={"authorization": f"Bearer {sim.sending_key}"})
    assert (reply.status_code, reply.json()["name"]) == (401, "restricted_api_key")
