import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import resend

SECRET = "whsec_c2VjcmV0IG9mIHRoZSBzaG9wIGFwcA=="


@pytest.fixture
def endpoint():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            server.called.set()
            server.may_answer.wait()
            server.received.append((self.headers, body))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/hook"
        server.received, server.status = [], 200
        server.called, server.may_answer = threading.Event(), threading.Event()
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_answer.set()
        server.shutdown()


@pytest.fixture
def events(rig, endpoint):
    """Returns a function giving the events so far, each checked by the SDK's own verifier."""
    shop = {"events_url": endpoint.url, "events_secret_env": "SHOP_SECRET"}
    rig.configure(app={"shop": shop}, secrets={"SHOP_SECRET": SECRET})

    def verified(headers, body):
        signature = {name: headers[f"svix-{name}"] for name in ("id", "timestamp", "signature")}
        return resend.Webhooks.verify(
            {"payload": body.decode(), "headers": signature, "webhook_secret": SECRET}
        )

    return lambda: [verified(*request) for request in endpoint.received]
