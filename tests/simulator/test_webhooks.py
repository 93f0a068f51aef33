import json

import pytest

from simulator import Quirks
from simulator.messages import Reply
from simulator.server import Server
from tests.support.processes import wait_until


@pytest.fixture
def posts(sim, clock):
    """What an endpoint receives that fails the first post."""
    received = []

    def answer(request):
        received.append(request)
        return Reply.json({}, 500 if len(received) == 1 else 200)

    endpoint = Server(0, answer, clock)
    sim.webhook_url = f"http://127.0.0.1:{endpoint.port}/webhooks"
    yield received
    endpoint.stop()


def test_each_recipient_gets_an_event_and_a_failed_post_is_retried(send, posts):
    send({"to": ["jo@to.test", "complained+1@to.test"], "bcc": "suppressed@to.test"})
    wait_until(lambda: len(posts) == 6)
    events = {post.headers["svix-id"]: post.document for post in posts}
    assert [(e["type"], e["data"].get("to") or e["data"]["email"]) for e in events.values()] == [
        ("email.sent", ["jo@to.test"]),
        ("email.delivered", ["jo@to.test"]),
        ("email.complained", ["complained+1@to.test"]),
        ("email.suppressed", ["suppressed@to.test"]),
        ("suppression.added", "complained+1@to.test"),
    ]


def test_an_event_made_by_hand_changes_the_last_event(sim, send, http):
    send()
    webhook = sim.webhook(sim.inbox[0], "email.bounced", bounce={"type": "Transient"})
    assert json.loads(webhook.body)["data"]["bounce"] == {"type": "Transient"}
    assert http.get("/emails").json()["data"][0]["last_event"] == "bounced"


@pytest.mark.parametrize(
    ("as_array", "tags"), [(False, {"a": "b"}), (True, [{"name": "a", "value": "b"}])]
)
def test_tags_come_in_either_shape(sim, send, as_array, tags):
    sim.quirks = Quirks(webhook_tags_as_array=as_array)
    send({"tags": [{"name": "a", "value": "b"}]})
    assert json.loads(sim.webhook(sim.inbox[0], "email.sent").body)["data"]["tags"] == tags
