"""The official SDKs, unmodified and switched by their environment alone."""

import json
import queue
import shutil
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
import resend
from werkzeug import Request, Response
from werkzeug.serving import make_server

from simulator import Simulator
from tests.support.processes import PATIENCE, Site, clean_environment, wait_until
from tests.support.rig import email
from tests.support.tools import required

HERE = Path(__file__).parent
EVENTS_SECRET = "whsec_" + b64encode(b"the app's own signing secret").decode()


@pytest.fixture(scope="module")
def sim():
    with Simulator(rate_limit=100) as running:
        yield running


@pytest.fixture(scope="module")
def handler():
    """An app's webhook endpoint, which keeps what the SDKs' verifiers need."""

    @Request.application
    def receive(request):
        headers = {
            name: request.headers[f"svix-{name}"] for name in ("id", "timestamp", "signature")
        }
        server.received.put({"payload": request.get_data(as_text=True), "headers": headers})
        return Response()

    server = make_server("127.0.0.1", 0, receive)
    server.received = queue.Queue()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory, sim, handler):
    events = {"events_url": f"http://127.0.0.1:{handler.port}", "events_secret_env": "SHOP_SECRET"}
    with Site(tmp_path_factory.mktemp("site"), sim, app={"shop": events}) as site:
        site.variables["SHOP_SECRET"] = EVENTS_SECRET
        yield site


@pytest.fixture(scope="module")
def server(site, sim):
    server = site.serve()
    sim.webhook_url = f"{server.url}/webhooks/resend"
    return server


def node(script, *arguments):
    required((HERE.parent / "node_modules/resend").exists(), "The Node SDK")
    return [required(shutil.which("node"), "Node.js"), HERE / script, *arguments]


def output_of(command, **variables):
    environment = clean_environment() | variables
    return json.loads(subprocess.check_output(command, env=environment, timeout=PATIENCE))


@pytest.mark.parametrize("client", ["sync", "async", "node"])
def test_an_app_written_for_resend_works_unchanged(site, server, sim, client):
    if client == "node":
        command, switch = node("node_app.mjs"), "RESEND_BASE_URL"
    else:
        command, switch = [sys.executable, HERE / "python_app.py", client], "RESEND_API_URL"
    seen = output_of(command, RESEND_API_KEY=site.create_key(client), **{switch: server.url})

    assert seen["sent"]["id"] == seen["repeated"]["id"]
    assert len(seen["batch"]["data"]) == 2
    assert [error["index"] for error in seen["permissive"]["errors"]] == [0]

    later = seen["waiting"]
    assert (later["last_event"], later["ledger"]["state"]) == ("scheduled", "unattempted")
    assert seen["rescheduled"]["id"] == seen["cancelled"]["id"] == later["id"]
    assert [item["last_event"] for item in seen["newest"]["data"]] == ["canceled"]
    assert (seen["newest"]["has_more"], seen["older"]["has_more"]) == (True, False)
    subjects = ["Receipt", "Invoice", "First", "Second", "First"]
    assert [item["subject"] for item in seen["older"]["data"]] == subjects[::-1]

    for call, status, name, cause in [
        ("conflict", 409, "invalid_idempotent_request", "other content"),
        ("invalid", 422, "validation_error", "`to`"),
        ("domains", 404, "not_found", "Call Resend directly"),
        ("wrong_key", 401, "validation_error", "API key is invalid"),
    ]:
        assert (int(seen[call]["statusCode"]), seen[call]["name"]) == (status, name)
        assert cause in seen[call]["message"]

    def arrived():
        return [mail for mail in sim.inbox if mail.to == [f"{client}@to.test"]]

    wait_until(lambda: len(arrived()) == len(subjects), "the mail")
    assert sorted(mail.subject for mail in arrived()) == sorted(subjects)
    payloads = {mail.subject: mail.payload for mail in arrived()}
    assert payloads["Receipt"]["reply_to"] == ["help@acme.test"]
    assert b64decode(payloads["Invoice"]["attachments"][0]["content"]) == bytes(range(256)) * 4000


def test_the_sdks_verify_a_forwarded_event_and_find_the_id_that_the_app_holds(
    site, server, handler
):
    id = site.api(server).post("/emails", json=email(to="bounced@to.test")).json()["id"]

    events = {}
    while "email.bounced" not in events:
        signed = handler.received.get(timeout=PATIENCE) | {"webhook_secret": EVENTS_SECRET}
        event = resend.Webhooks.verify(signed)
        events[event["type"]] = event

    assert output_of(node("node_verifier.mjs", json.dumps(signed))) == event
    assert {event["data"]["email_id"] for event in events.values()} == {id}
    assert (event["data"]["to"], event["data"]["bounce"]["type"]) == (
        ["bounced@to.test"],
        "Permanent",
    )
