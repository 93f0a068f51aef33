import json
import tracemalloc
from base64 import b64encode, encodebytes
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.errors import InvalidError
from ledger.formats.wire import canonical
from ledger.intake.body import parse_json
from ledger.intake.email import MAX_EMAIL_BYTES, parse_email

NOW = datetime(2027, 1, 1, tzinfo=UTC)
PLAIN = {"from": "Acme <hi@acme.test>", "to": "jo@to.test", "subject": "Hi", "text": "Hello"}
BYTES = bytes(range(256))


def parse(**changes):
    return parse_email(parse_json(json.dumps(PLAIN | changes).encode()), now=NOW)


def attached(**fields):
    return {"attachments": [{"filename": "a.bin", "content": "AAAA"} | fields]}


def templated(**variables):
    return {"text": None, "template": {"id": "welcome", "variables": variables}}


def tags(count):
    return [{"name": f"tag{n}", "value": "x"} for n in range(count)]


def test_a_plain_email_has_defaults():
    email = parse()
    assert canonical(email.content) == (
        b'{"from":"Acme <hi@acme.test>","subject":"Hi","text":"Hello","to":["jo@to.test"]}'
    )
    assert (email.category, email.version, email.event, email.deadline) == (
        None,
        1,
        None,
        None,
    )


def test_every_spelling_gives_the_same_bytes():
    respelled = parse(
        to=["<jo@TO.test>"], cc=None, bcc=[], reply_to="", headers={}, tags=tags(74)[::-1]
    )
    assert canonical(respelled.content) == canonical(parse(tags=tags(74)).content)


def test_recipients_are_to_cc_and_bcc():
    email = parse(
        to='"Doe, Jo" <jo@to.test>', cc="a@bücher.test", bcc="b@to.test", reply_to="r@x.test"
    )
    addresses = [recipient.address for recipient in email.recipients]
    assert addresses == ["jo@to.test", "a@xn--bcher-kva.test", "b@to.test"]


def test_instructions_to_the_ledger_are_read_and_not_sent():
    headers = {
        "x-sendledger-event": "invoice/77",
        "X-SENDLEDGER-VERSION": "2",
        "X-Sendledger-Deadline": "10m",
        "X-Trace": "1",
    }
    email = parse(
        headers=headers, scheduled_at="in 1 hour", tags=[{"name": "category", "value": "bill"}]
    )
    assert (email.event, email.version, email.category) == ("invoice/77", 2, "bill")
    assert (email.deadline, email.scheduled_at) == (timedelta(minutes=10), NOW + timedelta(hours=1))
    assert email.content["headers"] == {"X-Trace": "1"}
    assert "scheduled_at" not in email.content


def test_past_times_are_accepted_so_that_a_late_repeat_can_be_recognised():
    past = "2026-01-01T00:00:00Z"
    email = parse(scheduled_at=past, headers={"X-Sendledger-Deadline": past})
    assert email.scheduled_at == email.deadline == datetime(2026, 1, 1, tzinfo=UTC)


def test_what_only_the_provider_understands_is_passed_on_whole():
    raw = {
        "to": ["jo@to.test"],
        "template": {"id": "welcome", "variables": {"name": "", "total": 1.5}},
        "topic_id": "news",
        "attachments": [{"path": "https://acme.test/logo.png", "content_id": "logo"}],
    }
    email = parse_email(raw, now=NOW)
    assert email.content == raw
    assert (email.sender, email.subject, email.template) == (None, "", "welcome")


@pytest.mark.parametrize(
    "content",
    [
        b64encode(BYTES).decode(),
        b64encode(BYTES).decode().replace("/w==", "/x=="),
        encodebytes(BYTES).decode(),
        list(BYTES),
        {"type": "Buffer", "data": list(BYTES)},
    ],
    ids=["base64", "unused bits", "wrapped", "list", "buffer"],
)
def test_every_form_of_an_attachment_is_the_same(content):
    [attachment] = parse(**attached(content=content)).content["attachments"]
    assert attachment == {"filename": "a.bin", "content": b64encode(BYTES).decode()}


def test_the_largest_attachment_is_accepted_without_a_copy():
    raw = PLAIN | attached(content="A" * (MAX_EMAIL_BYTES - 8))
    tracemalloc.start()
    try:
        assert parse_email(raw, now=NOW).has_attachments
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
    with pytest.raises(InvalidError, match="40 MB"):
        parse_email(raw | {"html": "éé"}, now=NOW)


def test_half_an_emoji_is_repaired_and_its_neighbours_are_kept():
    assert parse(subject="😀 \\ud83d \ude00\ud83d").subject == "😀 \\ud83d \ufffd\ufffd"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"to": []}, "Missing `to`"),
        ({"from": None}, "Missing `from`"),
        ({"subject": ""}, "Missing `subject`"),
        ({"text": ""}, "Missing `html` or `text`"),
        ({"to": [{}]}, "`to` field must be a `string`"),
        ({"to": "zoë@to.test"}, "Invalid `to`"),
        ({"to": ["a@to.test"] * 51}, "`to` has a maximum of 50"),
        ({"cc": ["a@to.test"] * 50}, "total number of recipients"),
        ({"from": "A\nB <a@acme.test>"}, "`from`.*line break"),
        ({"subject": "a\rb"}, "`subject`.*line break"),
        ({"text": "\x00"}, "Missing `html` or `text`"),
        ({"to": [" "]}, "Missing `to`"),
        ({"headers": ["X-A: b"]}, "needs a `name` and a `value`"),
        ({"headers": [{"name": "X-A", "value": v} for v in "bc"]}, "`headers.X-A`.*twice"),
        ({"headers": {"X-A": "a\nb"}}, "`headers.X-A`.*line break"),
        ({"headers": {"X\nA": "a"}}, "header's name"),
        ({"headers": {"X-A": ["b"]}}, "`headers.X-A` field must be a `string`"),
        ({"headers": {"X-Sendledger-Evnt": "a"}}, "headers are X-Sendledger-Event"),
        ({"headers": {"X-Sendledger-Event": " "}}, "Name the event"),
        ({"headers": {"X-Sendledger-Event": "a", "x-sendledger-event": "b"}}, "twice"),
        ({"headers": {"X-Sendledger-Version": "0"}}, "X-Sendledger-Version"),
        ({"headers": {"X-Sendledger-Deadline": "0s"}}, "X-Sendledger-Deadline"),
        ({"tags": tags(75)}, "maximum of 74"),
        ({"tags": [{"name": "sendledger_id", "value": "x"}]}, "reserved"),
        ({"tags": [{"name": "a", "value": "b/c"}]}, "ASCII letters"),
        ({"template": {"id": "welcome"}}, "cannot be combined"),
        (templated(ok=True), "`template.variables.ok`"),
        (templated(long="x" * 2001), "at most 2,000"),
        (attached(filename=False), "needs a `filename`"),
        (attached(content="not base64!!"), "not valid base64"),
        (attached(content=[256]), "0 to 255"),
        (attached(content=None), "either a `content` or `path`"),
        (attached(content=None, path="invoice.pdf"), "https URL"),
        ({"scheduled_at": "0001-01-01T00:00+14:00"}, "`scheduled_at`"),
    ],
)
def test_bad_input_is_refused_with_the_cause(changes, cause):
    with pytest.raises(InvalidError, match=cause):
        parse(**changes)


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"{",
        b'"\xff"',
        b"NaN",
        b"[1e999]",
        b"9" * 20,
        b"9" * 9999,
        b"[" * 17 + b"]" * 17,
        b"[" * 10**6,
    ],
    ids=lambda raw: f"{raw[:8]}-{len(raw)}",
)
def test_a_body_past_the_limits_of_json_is_refused(raw):
    with pytest.raises(InvalidError, match="must be valid JSON"):
        parse_json(raw)


TEXT = st.text(st.sampled_from("aA1=@.<> \n\x00é\ud83d"), max_size=8)
KEYS = st.sampled_from(["id", "variables", "name", "value", "content", "filename", "path"]) | TEXT
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
FIELDS = [*PLAIN, "cc", "html", "headers", "tags", "template", "attachments", "scheduled_at"]


@settings(max_examples=200, deadline=None, database=None)
@given(st.sampled_from(FIELDS), JSON)
def test_any_value_is_refused_or_becomes_content_that_is_stable(field, value):
    raw = PLAIN | {"text": None if field == "template" else "Hello", field: value}
    try:
        stored = canonical(parse_email(raw, now=NOW).content)
    except InvalidError as error:
        stored = canonical(str(error))
    else:
        assert canonical(parse_email(parse_json(stored), now=NOW).content) == stored
    assert b"\\u0000" not in stored


def test_an_empty_text_beside_html_is_kept_since_it_turns_off_the_generated_part():
    assert parse(html="<p>Hi</p>", text="").content["text"] == ""
    assert "text" not in parse(html="<p>Hi</p>", text=None).content
