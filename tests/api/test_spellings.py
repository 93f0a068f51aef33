"""What libraries, forms and environment variables do to a field, and what then reaches Resend."""

from base64 import b64encode

import pytest

from tests.api.replies import assert_error, post, send
from tests.support.rig import email

INVITE = "BEGIN:VCALENDAR\r\nSUMMARY:Grüße\r\nEND:VCALENDAR\r\n"
CALENDAR = {"filename": "invite.ics", "content_type": "text/calendar; method=REQUEST"}
TAGS = [{"name": "country", "value": "br"}, {"name": "user", "value": "42"}]


def file(**fields):
    return {"attachments": [{"filename": "a.png", "content": "+/8="} | fields]}


SPELLINGS = [
    ({"html": "<p>Gr\x00üße</p>"}, {"html": "<p>Grüße</p>"}),
    ({"text": "Gr\x00üße", "subject": "Gr\x00üße"}, {"text": "Grüße", "subject": "Grüße"}),
    ({"replyTo": "a@to.test"}, {"reply_to": ["a@to.test"]}),
    ({"replyTo": "b@to.test", "reply_to": "a@to.test"}, {"reply_to": ["a@to.test"]}),
    ({"CC": "a@to.test", "topicId": "news"}, {"cc": ["a@to.test"], "topic_id": "news"}),
    ({"cc": ["", "a@to.test", " "], "bcc": False, "scheduled_at": " "}, {"cc": ["a@to.test"]}),
    ({"subject": 2024}, {"subject": "2024"}),
    ({"subject": "Your\r\n receipt\n"}, {}),
    ({"from": "Acme <hello@acme.test>\n", "to": ["customer@to.test\r\n"]}, {}),
    ({"from": '"Acme <hello@acme.test>"', "to": "'customer@to.test'"}, {}),
    ({"from": "Acme\r\n <hello@acme.test>"}, {}),
    ({"from": "Acme\r\n\t<hello@acme.test>", "to": ["customer@to.test\t", None]}, {}),
    ({"to": '"a..b"@TO.test'}, {"to": ['"a..b"@to.test']}),
    ({"to": ["a..b.@to.test", "Jo <a@b.local>"]}, {"to": ["a..b.@to.test", "Jo <a@b.local>"]}),
    ({"tags": {"user": 42, "country": "br\n", "plan": None}}, {"tags": TAGS}),
    ({"tags": [{"name": "user", "value": 42}, *TAGS]}, {"tags": TAGS}),
    ({"tags": TAGS[0]}, {"tags": TAGS[:1]}),
    ({"headers": [{"name": "X-A", "value": "b"}]}, {"headers": {"X-A": "b"}}),
    ({"headers": {"X-A": 1, "X-B": True}}, {"headers": {"X-A": "1", "X-B": "true"}}),
    ({"headers": {"References": "<a@b>\r\n <c@d>\n"}}, {"headers": {"References": "<a@b> <c@d>"}}),
    (file(contentType="image/png", cid="a"), file(content_type="image/png", content_id="a")),
    (file(type="image/png", contentId="a"), file(content_type="image/png", content_id="a")),
    (
        file(filename=False, type="image/png"),
        file(filename="attachment.png", content_type="image/png"),
    ),
    (file(content="-_8"), file()),
    (file(content="data:image/png;base64,+/8=\n"), file()),
    (file(content=""), file(content="")),
    (file(content=[]), file(content="")),
    (file(content={"type": "Buffer", "data": []}), file(content="")),
    (file(**CALENDAR, content=INVITE), file(**CALENDAR, content=INVITE)),
    (file(content=INVITE), file(content=b64encode(INVITE.encode()).decode())),
]


def test_each_reaches_resend_as_it_was_meant_and_is_the_same_email_as_that(rig, api):
    ids = [send(api, key=str(n), **written) for n, (written, _) in enumerate(SPELLINGS)]
    rig.wait("10s", every="1s")

    for n, (written, meant) in enumerate(SPELLINGS):
        [mail] = rig.arrived(ids[n])
        tags = [*meant.get("tags", ()), {"name": "sendledger_id", "value": ids[n]}]
        assert mail.payload == email(to=["customer@to.test"]) | meant | {"tags": tags}, written
        assert send(api, key=str(n), **meant) == ids[n], written


@pytest.mark.parametrize("text", ["a\r\nBcc: b", "\r\nBcc: b", "a\r\n\r\n b", "a\r b", "a\x00\nb"])
def test_a_line_break_that_is_not_a_fold_is_refused(api, text):
    assert_error(post(api, subject=text), 422, "`subject`", "line break")
    assert_error(post(api, headers=[{"name": "X-A", "value": text}]), 422, "X-A", "line break")
    assert_error(post(api, replyTo=f"{text} <a@to.test>"), 422, "`reply_to`", "line break")


def test_an_unknown_field_is_passed_on_and_named_on_the_trail(rig, api):
    fields = {"track": False, "sender": {"n": [1]}, **file(disposition="inline")}
    id = api.post("/emails", json=email() | fields).json["id"]
    rig.send()
    assert rig.sim.inbox[0].payload.items() >= fields.items()
    assert "attachments.disposition, sender, track" in str(rig.told(id))


def test_a_schedule_under_another_name_is_kept_by_the_ledger(rig, api):
    id = send(api, scheduledAt="tomorrow at 9am")
    assert api.patch(f"/emails/{id}", json={"scheduledAt": "Friday at 3pm ET"}).status_code == 200
    rig.wait("79h59m")
    assert not rig.sim.inbox
    rig.wait("1m")
    assert rig.sim.inbox[0].payload.keys() == {"from", "to", "subject", "text", "tags"}


def test_a_repeat_is_recognised_when_its_day_has_passed_and_would_mean_next_year(rig, api):
    id = send(api, key="k", scheduled_at="March 4 at 9am")
    rig.wait("22h")
    assert send(api, key="k", scheduled_at="March 4 at 9am") == id
    assert_error(post(api, scheduled_at="March 4 at 9am"), 422, "at most 30 days")


def test_a_key_in_the_body_is_used_unless_the_request_has_one(rig, api):
    id = send(api, idempotencyKey="a")
    assert send(api, idempotency_key="a") == send(api, key="a", idempotencyKey="b") == id
    assert_error(post(api, idempotencyKey="a", text="Other"), 409)

    batch = [email(idempotencyKey=key, to=f"{n}@to.test") for n, key in enumerate("bcc")]
    first = api.post("/emails/batch", json=batch).json["data"]
    again = api.post("/emails/batch", json=[*batch[1:], batch[0]]).json["data"]
    rig.work()
    assert again == [*first[1:], first[0]]
    assert [len(mail.payload) for mail in rig.sim.inbox] == [5] * 4


def test_a_mailbox_that_is_named_several_times_costs_one_unit(rig, api):
    id = send(api, to=["a@to.test"] * 3, cc="Jo <A@to.test>")
    rig.send()
    assert (rig.op(id).recipient_count, rig.op(id).cost) == (1, rig.ledger.settings.resend.price)
