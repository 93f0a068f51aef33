import json
from datetime import UTC, datetime, timedelta

import pytest

from ledger.errors import ForbiddenError
from ledger.formats.signatures import sign
from ledger.formats.wire import OPERATION_TAG
from ledger.providers.interface import Delivery
from ledger.providers.resend.section import ResendSection
from ledger.providers.resend.webhooks import verify
from simulator import Email, Quirks, Simulator

SECRET = "whsec_c2lnbmluZy1zZWNyZXQ="


def receive(payload, *, secret=SECRET, age=timedelta(0)):
    body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return verify(body, sign(body, id="msg_1", at=datetime.now(UTC) - age, secret=secret), SECRET)


def event(kind="email.sent", **data):
    return {"type": kind, "data": {"email_id": "e1", "to": ["jo@www.to.test"]} | data}


@pytest.mark.parametrize("as_array", [False, True])
def test_an_event_is_read_whole_but_for_our_tag(as_array):
    account = Simulator(quirks=Quirks(webhook_tags_as_array=as_array))
    payload = {
        "to": ["Jo <Jo@to.test>"],
        "headers": {"X-Token": "marker"},
        "tags": [{"name": OPERATION_TAG, "value": "op-1"}, {"name": "category", "value": "login"}],
    }
    email = Email(payload, "hi@acme.test", "Code marker", None, account.now())
    bounce = {"message": "Blocked: https://acme.test/reset?t=marker"}
    webhook = account.webhook(email, "email.bounced", bounce=bounce)
    read = verify(webhook.body, webhook.headers, account.webhook_secret)
    assert (read.id, read.receipt) == (webhook.headers["svix-id"], email.id)
    assert (read.operation_id, read.recipients) == ("op-1", ("jo@to.test",))
    assert (read.delivery, read.detail) == (Delivery.BOUNCED, "Blocked: ••••••")
    assert read.at.tzinfo is UTC
    assert read.data["tags"] == (payload["tags"][1:] if as_array else {"category": "login"})
    assert read.data | {"tags": None} == json.loads(webhook.body)["data"] | {"tags": None}


def test_a_wild_reason_is_made_storable():
    read = receive(event(failed={"reason": "\x00\ud83d"}))
    assert (read.detail, read.at) == ("\ufffd\ufffd", None)


@pytest.mark.parametrize("wrong", [{"secret": "whsec_b3RoZXI="}, {"age": timedelta(minutes=6)}])
def test_a_wrong_or_stale_signature_is_forbidden(wrong):
    with pytest.raises(ForbiddenError):
        receive(event(), **wrong)


def test_an_unsigned_event_is_forbidden():
    with pytest.raises(ForbiddenError):
        verify(json.dumps(event()).encode(), {}, SECRET)


@pytest.mark.parametrize(
    "payload",
    [
        b"{",
        pytest.param(b"[" * 100_000, id="deep"),
        [],
        event("domain.updated"),
        event("email.received"),
        event("email.\ud83d"),
        event(email_id="e\x00"),
        event(to=[None]),
        event(tags=["x"]),
    ],
)
def test_a_signed_event_that_is_malformed_or_about_something_else_is_ignored(payload):
    assert receive(payload) is None


@pytest.mark.parametrize("between", [",", " ", ", "])
def test_two_secrets_overlap_during_a_rotation(between):
    new, section, body = "whsec_bmV3", ResendSection(), json.dumps(event()).encode()
    secrets = {"RESEND_WEBHOOK_SECRET": f"{SECRET}{between}{new}"}
    section.check_secrets(secrets)
    webhooks = section.connect(secrets).webhooks

    def signed_with(secret):
        return webhooks.verify(body, sign(body, id="msg_1", at=datetime.now(UTC), secret=secret))

    assert signed_with(SECRET).receipt == signed_with(new).receipt == "e1"
    with pytest.raises(ForbiddenError):
        signed_with("whsec_b3RoZXI=")
    with pytest.raises(ValueError, match="not a signing secret"):
        section.check_secrets({"RESEND_WEBHOOK_SECRET": f"{SECRET}{between}whsec_!"})
