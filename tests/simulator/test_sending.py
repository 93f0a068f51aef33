import pytest

from simulator import Quirks, Template

PERMISSIVE = {"x-batch-validation": "permissive"}


def people(count):
    return [f"person{number}@to.test" for number in range(count)]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"to": None}, "Missing `to`"),
        ({"from": None}, "Missing `from`"),
        ({"subject": None}, "Missing `subject`"),
        ({"text": None}, "Missing `html` or `text`"),
        ({"subject": 7}, "`subject` field must be a `string`"),
        ({"to": [None]}, "`to` field must be a `string`"),
        ({"from": "nobody"}, "Invalid `from`"),
        ({"to": "jö@to.test"}, "Invalid `to`"),
        ({"bcc": "jo@example.com"}, "domains like `example.com`"),
        ({"to": people(51)}, "maximum of 50"),
        ({"cc": people(50)}, "total number of recipients"),
        ({"tags": [{"name": "a", "value": "b:c"}]}, "Tags should only"),
        ({"tags": [{"name": "a", "value": "b"}] * 76}, "maximum of 75"),
        ({"headers": {"X-Count": 1}}, "must be strings"),
        ({"attachments": [{"filename": "a.txt"}]}, "`content` or `path`"),
        ({"attachments": [{"content": "not base64"}]}, "base64"),
        ({"template": {"id": "welcome"}}, "cannot be used with"),
        ({"text": None, "template": {"id": "welcome", "variables": {"a b": 1}}}, "variable `a b`"),
        ({"scheduled_at": "in 31 days"}, "within 30 days"),
        ({"scheduled_at": "2026-08-09T10:00:00.123456Z"}, "millisecond"),
        ({"scheduled_at": "whenever"}, "ISO 8601"),
    ],
)
def test_a_bad_field_is_refused(sim, send, fields, complaint):
    reply = send(fields)
    assert reply.status_code == 422
    assert complaint in reply.json()["message"]
    assert sim.inbox == []


def test_an_email_reaches_the_inbox_as_sent(sim, send, email):
    fields = {
        "to": '"Doe, Jo" <jo@to.test>',
        "tags": [{"name": "operation", "value": "op_1"}],
        "attachments": [{"filename": "a", "content": [0, 255]}, {"content": "AP8="}],
    }
    receipt = send(fields, key="k").json()["id"]
    [got] = sim.inbox
    assert (got.id, got.key, got.payload) == (receipt, "k", email | fields)
    assert (got.to, got.tags) == ([fields["to"]], {"operation": "op_1"})


def test_a_template_supplies_fields_and_needs_its_variables(sim, send):
    sim.templates = {"welcome": Template(subject="Welcome", required=("name",))}
    bare = {"from": None, "subject": None, "text": None}
    assert send(bare | {"template": {"id": "other"}}).status_code == 404
    assert send(bare | {"template": {"id": "welcome"}}).status_code == 422
    send(bare | {"template": {"id": "welcome", "variables": {"name": "Jo"}}})
    assert [email.subject for email in sim.inbox] == ["Welcome"]


def test_only_verified_domains_send(sim, send):
    assert "mail.acme.test domain is not verified" in send({"from": "a@mail.acme.test"}).text
    sim.domains["acme.test"] = "failed"
    assert send().status_code == 403
    assert sim.inbox == []


def test_the_testing_sender_reaches_only_the_owner(sim, send):
    testing = {"from": "onboarding@resend.dev", "to": sim.owner}
    assert send(testing | {"cc": "jo@to.test"}).status_code == 403
    assert send(testing).status_code == 200


@pytest.mark.parametrize(
    ("kind", "status", "name"),
    [
        ({"status": "inactive"}, 403, "restricted_api_key"),
        ({"status": "suspended"}, 403, "suspended_api_key"),
        ({"domain": "backup.test"}, 403, None),
        ({"domain": "gone.test"}, 400, "validation_error"),
        ({"domain": "acme.test"}, 200, None),
    ],
)
def test_kinds_of_api_key(sim, send, kind, status, name):
    reply = send(api_key=sim.add_key(**kind))
    assert (reply.status_code, reply.json().get("name")) == (status, name)


def test_a_revoked_key_is_401_on_sends_and_400_on_reads(sim, send, http):
    sim.revoke_key(sim.api_key)
    assert (send().status_code, http.get("/emails").status_code) == (401, 400)


def test_malformed_requests(http):
    assert http.post("/emails", content=b"{").status_code == 400
    assert http.post("/emails/batch", json={}).status_code == 422
    assert http.put("/emails").status_code == 405
    assert http.get("/contacts").status_code == 404
    del http.headers["authorization"]
    assert http.get("/emails").json()["name"] == "missing_api_key"
    del http.headers["user-agent"]
    assert http.get("/emails").text == "error code: 1010"


def test_a_strict_batch_is_all_or_nothing(sim, http, email):
    for spoiler in ({"to": "x"}, {"from": "a@gone.test"}, {"attachments": [{"content": "AA=="}]}):
        assert http.post("/emails/batch", json=[email, email | spoiler]).is_client_error
    assert http.post("/emails/batch", json=[email] * 101).status_code == 422
    receipts = http.post("/emails/batch", json=[email] * 100).json()["data"]
    assert receipts == [{"id": each.id} for each in sim.inbox]


def test_a_permissive_batch_skips_bad_items_and_fails_others_late(sim, http, email):
    batch = [email | {"to": "x"}, email | {"from": "onboarding@resend.dev"}, email]
    reply = http.post("/emails/batch", json=batch, headers=PERMISSIVE)
    assert reply.status_code == 202
    assert [error["index"] for error in reply.json()["errors"]] == [0]
    assert [each.last_event for each in sim.inbox] == ["failed", "delivered"]


@pytest.mark.parametrize(("sliding", "status"), [(False, 200), (True, 429)])
def test_reads_and_sends_share_the_rate_limit(sim, clock, send, http, sliding, status):
    sim.rate_limit, sim.quirks = 2, Quirks(sliding_rate_window=sliding)
    assert http.get("/domains").headers["ratelimit-remaining"] == "1"
    send()
    assert send().headers["retry-after"] == "1"
    clock.advance(seconds=0.7)
    assert send().status_code == status
    clock.advance(seconds=0.3)
    assert send().status_code == 200


def test_quotas_count_recipients_and_reset_at_midnight(sim, clock, send):
    sim.daily_quota, sim.monthly_quota = 3, 4
    assert send({"to": people(3)}).headers["x-resend-daily-quota"] == "0"
    refused = send()
    assert refused.json()["name"] == "daily_quota_exceeded"
    assert "retry-after" not in refused.headers
    clock.advance(hours=7)
    assert send().headers["x-resend-monthly-quota"] == "3"
    assert send().json()["name"] == "monthly_quota_exceeded"


def test_quota_quirks(sim, send):
    sim.daily_quota, sim.quirks = 0, Quirks(retry_after_on_quota=True)
    assert send().headers["retry-after"] == "21704"
    sim.quirks = Quirks(quota_fails_late=True)
    assert send().status_code == 200
    assert [(each.last_event, each.failure) for each in sim.inbox] == [
        ("failed", "reached_daily_quota")
    ]
