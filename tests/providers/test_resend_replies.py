import json
from datetime import timedelta

import pytest

from ledger.providers.resend.replies import Response, classify


def read(status, body, *, operations=1, headers=None):
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    return classify(Response(status=status, headers=headers or {}, body=raw), operations=operations)


@pytest.mark.parametrize(
    ("status", "name", "message", "outcome"),
    [
        (409, "invalid_idempotent_request", "", "unknown"),
        (400, "invalid_idempotent_request", "", "unknown"),
        (409, "concurrent_idempotent_requests", "", "unknown"),
        (408, "validation_error", "", "unknown"),
        (503, "rate_limit_exceeded", "", "unknown"),
        (302, "invalid_api_key", "", "unknown"),
        (200, "validation_error", "", "unknown"),
        (429, "rate_limit_exceeded", "", "throttled"),
        (429, None, "", "throttled"),
        (429, "daily_quota_exceeded", "", "quota"),
        (429, "monthly_quota_exceeded", "", "quota"),
        (401, "missing_api_key", "", "credentials"),
        (403, "invalid_api_key", "", "credentials"),
        (403, "restricted_api_key", "API key is not active", "credentials"),
        (403, "suspended_api_key", "", "credentials"),
        (400, "validation_error", "API key is invalid", "credentials"),
        (403, "validation_error", "API key is invalid", "credentials"),
        (400, None, "The associated domain with your API key is not verified.", "credentials"),
        (422, "invalid_from_address", "", "sender_refused"),
        (403, "validation_error", "The acme.test domain is not verified.", "sender_refused"),
        (422, "validation_error", "Invalid `from` field.", "sender_refused"),
        (403, None, "This API key is not authorized to send emails from a.test", "sender_refused"),
        (422, "validation_error", "Invalid `to` field: API key is invalid `from`", "refused"),
        (451, "security_error", "", "refused"),
        (403, None, "", "refused"),
    ],
)
def test_an_error_is_sorted_by_the_outcome_table(status, name, message, outcome):
    reply = read(status, {"statusCode": status, "name": name, "message": message})
    assert reply.outcome == outcome
    assert reply.key_conflict == (name == "invalid_idempotent_request")


@pytest.mark.parametrize("body", [b"<html>", b"error code: 1010", b"", {"message": "Forbidden"}])
def test_a_refusal_that_is_not_resends_own_says_nothing_of_the_email(body):
    outcomes = {status: read(status, body).outcome for status in (400, 401, 403, 408, 413, 429)}
    others = {408: "unknown", 413: "refused", 429: "throttled"}
    assert outcomes == dict.fromkeys((400, 401, 403), "deferred") | others


@pytest.mark.parametrize(
    ("name", "message", "fault"),
    [
        ("validation_error", "The acme.test domain is not verified. Please, add", "domain"),
        ("validation_error", "You can only send testing emails to ... `from`", "test_sender"),
        (None, "This API key is not authorized to send emails from a.test", "key_limited"),
        ("validation_error", "Invalid `from` field.", "bad_address"),
        ("invalid_from_address", "", "bad_address"),
        ("validation_error", "Something new.", "other"),
    ],
)
def test_a_refused_sender_comes_with_its_cause(name, message, fault):
    assert read(403, {"name": name, "message": message}).sender_fault == fault


@pytest.mark.parametrize(
    "ids",
    [
        [],
        ["a"],
        ["a", "a"],
        ["a", "b", "c"],
        ["a", 1],
        ["a", []],
        ["a", "b\x00"],
        ["a", "b\n"],
        ["a", "b" * 256],
    ],
)
def test_a_success_without_one_sound_id_for_each_operation_is_unknown(ids):
    reply = read(200, {"data": [{"id": id} for id in ids]}, operations=2)
    assert (reply.outcome, reply.receipts) == ("unknown", ())


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b"[" * 100_000], ids=len)
def test_an_unreadable_success_is_unknown(body):
    assert read(200, body).outcome == "unknown"


def test_a_wild_error_is_made_storable():
    reply = read(
        422,
        {
            "statusCode": 422,
            "name": "a\x00b",
            "message": "\x00\ud83d https://a.test/t " + "x " * 10**6,
        },
    )
    assert reply.error == "http_422"
    assert reply.message.startswith("\ufffd\ufffd •••••• x")
    assert len(reply.message) <= 500


@pytest.mark.parametrize(
    ("value", "seconds", "rate"),
    [("2", 2, 2), ("0", 0, None), ("-1", 0, None), ("nan", 0, None), ("9" * 400, 3600, None)],
    ids=lambda value: str(value)[:8],
)
def test_rate_headers_are_believed_within_reason(value, seconds, rate):
    reply = read(429, {}, headers={"retry-after": value, "ratelimit-limit": value})
    assert (reply.retry_after, reply.rate_limit) == (timedelta(seconds=seconds), rate)
