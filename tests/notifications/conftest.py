import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp
import pytest
import resend

from ledger.notifications import posting
from tests.support.processes import PATIENCE

SECRET = "whsec_c2VjcmV0IG9mIHRoZSBzaG9wIGFwcA=="


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        server.begun.append(self.client_address)
        server.called.set()
        if server.hangs_on in body:
            server.may_answer.wait()
        server.received.append((self.headers, body))
        self.send_response(500 if server.fails_on in body else server.status)
        for name, value in (server.headers | {"content-length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class Endpoint(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.begun, self.received = [], []
        self.status, self.headers = 200, {}
        self.hangs_on, self.fails_on = b"", b"no such text"
        self.called, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Or, on a busy machine, an event would go back or fail while a test holds up the endpoint."""
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(posting, "TIMEOUT", aiohttp.ClientTimeout(total=PATIENCE))


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_answer.set()
        server.shutdown()


@pytest.fixture
def listen(rig, endpoint):
    """Points the shop's events at the endpoint, one at a time unless told otherwise."""

    def configure(**settings):
        shop = {"events_url": endpoint.url, "events_secret_env": "SECRET", "events_concurrency": 1}
        rig.configure(app={"shop": shop | settings}, secrets={"SECRET": SECRET})

    return configure


@pytest.fixture
def events(listen, endpoint):
    """Returns a function giving the events so far, each checked by the SDK's own verifier."""
    listen()

    def verified(headers, body):
        signature = {name: headers[f"svix-{name}"] for name in ("id", "timestamp", "signature")}
        return resend.Webhooks.verify(
            {"payload": body.decode(), "headers": signature, "webhook_secret": SECRET}
        )

    return lambda: [verified(*request) for request in endpoint.received]
