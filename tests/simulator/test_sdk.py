"""The stock Resend SDK, pointed at the simulator."""

from datetime import UTC, datetime

import pytest
import resend
from resend.exceptions import RateLimitError, ValidationError
from resend.http_client_requests import RequestsClient


@pytest.fixture(autouse=True)
def stock_sdk(sim, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(resend, "api_url", sim.url)
    monkeypatch.setattr(resend, "api_key", sim.api_key)
    monkeypatch.setattr(resend, "default_http_client", RequestsClient())


def test_sending_and_reading(sim, email):
    receipt = resend.Emails.send(email, {"idempotency_key": "k"})["id"]
    assert resend.Emails.send(email, {"idempotency_key": "k"})["id"] == receipt
    assert len(resend.Batch.send([email, email])["data"]) == 2
    assert resend.Emails.get(receipt)["subject"] == "Hi"
    assert resend.Emails.list({"limit": 2})["has_more"]
    assert [domain["name"] for domain in resend.Domains.list()["data"]] == list(sim.domains)
    assert resend.Usage.get()["emails"]["daily"]["used"] == 3


def test_refusals_become_the_sdks_errors(sim, email):
    sim.rate_limit = 1
    with pytest.raises(ValidationError, match="not verified"):
        resend.Emails.send(email | {"from": "a@gone.test"})
    with pytest.raises(RateLimitError):
        resend.Emails.send(email)


def test_the_sdk_verifies_a_webhook(sim, clock, email):
    clock.time = datetime.now(UTC)
    receipt = resend.Emails.send(email)["id"]
    webhook = sim.webhook(sim.inbox[0], "email.delivered")
    headers = {name: webhook.headers[f"svix-{name}"] for name in ("id", "timestamp", "signature")}
    event = resend.Webhooks.verify(
        {"payload": webhook.body.decode(), "headers": headers, "webhook_secret": sim.webhook_secret}
    )
    assert event["data"]["email_id"] == receipt
