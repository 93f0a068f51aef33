"""The official SDKs and django-anymail, unmodified and switched by their environment alone."""

import json
import queue
import shutil
import socket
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
def django_socket():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture(scope="module")
def site(tmp_path_factory, sim, handler, django_socket):
    urls = {
        "shop": f"http://127.0.0.1:{handler.port}",
        "django": f"http://any:mail@127.0.0.1:{django_socket.getsockname()[1]}/resend/tracking/",
    }
    apps = {app: {"events_url": urls[app], "events_secret_env": "SHOP_SECRET"} for app in urls}
    with Site(tmp_path_factory.mktemp("site"), sim, app=apps) as site:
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


def output_of(command, *, pass_fds=(), **variables):
    options = {"env": clean_environment() | variables, "pass_fds": pass_fds, "timeout": PATIENCE}
    return json.loads(subprocess.check_output(command, **options))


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
        ("domains", 401, "restricted_api_key", "only send emails"),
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


def test_anymail_sends_and_finds_its_tags_and_metadata_in_tracking_events(
    site, server, django_socket
):
    anymail = {
        "RESEND_API_URL": server.url,
        "RESEND_API_KEY": site.create_key("django"),
        "RESEND_SIGNING_SECRET": EVENTS_SECRET,
        "WEBHOOK_SECRET": "any:mail",
    }
    number = django_socket.fileno()
    command = [sys.executable, HERE / "anymail_app.py", str(number)]
    seen = output_of(command, pass_fds=[number], ANYMAIL=json.dumps(anymail))

    expected = [
        ("bounced+django@to.test", "bounced", {}),
        ("bounced+django@to.test", "sent", {}),
        ("django@to.test", "delivered", {"name": "Zoë"}),
        ("django@to.test", "sent", {"name": "Zoë"}),
    ]
    assert sorted(seen["events"], key=lambda event: (event["recipient"], event["event_type"])) == [
        {
            "recipient": recipient,
            "event_type": kind,
            "message_id": seen["ids"][recipient],
            "subject": "Your code is 482913",
            "tags": ["welcome", "plan: pro"],
            "metadata": {"order": 77} | own,
        }
        for recipient, kind, own in expected
    ]
