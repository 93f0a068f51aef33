import json
from base64 import b64encode

import pytest

from ledger.model import Operation
from ledger.operations.search import Search, find
from tests.api.replies import assert_error, post, send
from tests.support.rig import email

BYTES = bytes(range(256))


def attached(content, **fields):
    return [{"filename": "all.bin", "content": content} | fields]


@pytest.mark.parametrize("to", ['"Doe, Jo" <jo@to.test>', "Doe, Jo <jo@to.test>"])
def test_a_comma_in_a_name_does_not_split_it(rig, api, to):
    id = send(api, to=to)
    rig.work()
    assert rig.sim.inbox[0].to == ['"Doe, Jo" <jo@to.test>']
    assert (rig.op(id).recipient_count, rig.op(id).cost) == (1, rig.ledger.settings.resend.price)


@pytest.mark.both_databases
def test_an_international_domain_leaves_in_punycode_and_is_found_either_way(rig, api):
    id = send(api, to="a@bücher.test")
    rig.work()
    assert rig.sim.inbox[0].to == ["a@xn--bcher-kva.test"]
    with rig.ledger.read() as tx:
        for domain in ("BÜCHER.test", "xn--bcher-kva.test"):
            for search in (Search(domain=domain), Search(recipient=f"a@{domain}")):
                assert [op.id for op in find(tx, search, limit=2).operations] == [id]


@pytest.mark.parametrize("octets", [BYTES, BYTES * 1000 + b"!"], ids=["short", "long"])
def test_every_form_of_an_attachment_is_the_same_email(rig, api, octets):
    base64 = b64encode(octets).decode()
    forms = [list(octets), {"type": "Buffer", "data": list(octets)}, base64]
    assert len({send(api, key="k", attachments=attached(form)) for form in forms}) == 1
    rig.work()
    assert [mail.payload["attachments"] for mail in rig.sim.inbox] == [attached(base64)]


def test_text_that_looks_like_a_list_of_bytes_stays_text(rig, api):
    text = json.dumps({"content": list(BYTES * 10)})
    send(api, text=text)
    rig.work()
    assert rig.sim.inbox[0].payload["text"] == text


@pytest.mark.both_databases
def test_half_an_emoji_is_sent_as_a_replacement_mark(rig, api):
    cut = "Party \ud83d"
    id = send(api, subject=cut, text=cut, event=cut, to=f"{cut} <a@to.test>")
    rig.work()
    assert rig.sim.inbox[0].subject == api.get(f"/emails/{id}").json["subject"] == "Party \ufffd"


def test_what_only_the_provider_understands_is_passed_on_whole(rig, api):
    fields = {
        "template": {"id": "welcome", "variables": {"name": "Jo", "total": 1.5}},
        "topic_id": "news",
        "attachments": [{"path": "https://acme.test/logo.png", "content_id": "logo"}],
        "headers": {"List-Unsubscribe": "<https://acme.test/stop>"},
    }
    assert api.post("/emails", json=fields | {"to": "a@to.test"}).status_code == 200
    rig.work()
    assert rig.sim.inbox[0].payload.items() >= fields.items()


def test_bad_input_is_refused_by_name_and_nothing_is_stored(rig, api):
    long = list(BYTES * 10)
    refusals = [
        ({"to": [None]}, "`to`"),
        ({"to": "zoë@to.test"}, "`to`"),
        ({"cc": "a@to.test, b@to.test"}, "`cc`"),
        ({"bcc": "a@to.test, Jo <b@to.test>"}, "`bcc`"),
        ({"scheduled_at": "in 31 days"}, "at most 30 days"),
        ({"attachments": attached("not base64!")}, "base64"),
        ({"attachments": attached("AAAA", filename=None)}, "`filename`"),
        ({"attachments": attached(long, filename=" ")}, "`filename`"),
        ({"text": None, "template": {"id": "t", "variables": {"data": long}}}, "variables.data"),
        ({"headers": {"content": long}}, "`headers.content`"),
    ]
    for odd in (256, -1, 1.5, True, None, "7", [7]):
        refusals += [({"attachments": attached([*start, odd])}, "0 to 255") for start in ([], long)]
    for broken in ("a\rb", "a\nb", "a\r\nBcc: b@to.test"):
        refusals += [
            ({"subject": broken}, "`subject`"),
            ({"headers": {"X-Note": broken}}, "`headers.X-Note`"),
            ({"headers": {broken: "x"}}, "`headers.a"),
            ({"attachments": attached("AAAA", filename=broken)}, ".filename`"),
            *(({f: f"{broken} <a@to.test>"}, f"`{f}`") for f in ("from", "to", "cc", "reply_to")),
        ]

    for fields, cause in refusals:
        assert_error(post(api, **fields), 422, cause)
    assert_error(api.post("/emails", json=[email()]), 422, "`object`")
    assert not rig.rows(Operation)
