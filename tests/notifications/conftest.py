import aiohttp
import pytest
import resend

from ledger.notifications import posting
from tests.support.endpoint import SECRET
from tests.support.processes import PATIENCE


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Or, on a busy machine, an event would go back or fail while a test holds up the endpoint."""
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(posting, "TIMEOUT", aiohttp.ClientTimeout(total=PATIENCE))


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
