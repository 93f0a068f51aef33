import pytest

from ledger.model import Operation, Scope
from tests.support.smtp_intake import message, signed_in


def addressing(payload):
    return {field: payload[field] for field in ("to", "cc", "bcc") if field in payload}


def test_the_envelope_decides_who_is_mailed_and_the_headers_who_is_shown(arrival):
    mail = message(
        To="Ann <ANN@to.test>, absent@to.test, Team: bo@to.test;",
        Cc='"Doe, Cy" <cy@to.test>, ann@to.test, not an address',
        Bcc="blind@to.test, also-absent@to.test",
        Resent_Bcc="blind@to.test",
        Delivered_To="blind@to.test",
        X_Original_Bcc="blind@to.test",
        X_Rcpt_To="blind@to.test",
        X_Receiver="blind@to.test",
    )
    envelope = ["blind@to.test", "cy@to.test", "ann@to.test", "bo@to.test", "Ann@TO.test"]
    payload = arrival(mail, envelope)

    assert addressing(payload) == {
        "to": ["Ann <Ann@to.test>", "bo@to.test"],
        "cc": ['"Doe, Cy" <cy@to.test>'],
        "bcc": ["blind@to.test"],
    }
    assert "headers" not in payload


def test_lists_that_were_written_by_hand_lose_no_address_or_name(arrival):
    head = (
        "From: hello@acme.test\nSubject: Hi\n"
        'To: Doe, Jo <jo@to.test>, "a..b"@to.test, Cy [Sales] <cy@to.test>\n'
        'Cc: ann@to.test; "Bo; Jr" <bo@to.test>;\n'
        "Reply-To: help@acme.test; Acme, Inc. <desk@acme.test>\n"
    )
    envelope = [f"{name}@to.test" for name in ("jo", '"a..b"', "cy", "ann", "bo")]
    payload = arrival(f"{head}\nHello".encode(), envelope)

    assert addressing(payload) == {
        "to": ['"Doe, Jo" <jo@to.test>', '"a..b"@to.test', '"Cy [Sales]" <cy@to.test>'],
        "cc": ["ann@to.test", '"Bo; Jr" <bo@to.test>'],
    }
    assert payload["reply_to"] == ["help@acme.test", '"Acme, Inc." <desk@acme.test>']


def test_with_nobody_in_to_those_in_cc_take_its_place(arrival):
    payload = arrival(message(To=None, Cc="cy@to.test"), ["cy@to.test", "blind@to.test"])
    assert addressing(payload) == {"to": ["cy@to.test"], "bcc": ["blind@to.test"]}


@pytest.mark.parametrize("to", [None, "undisclosed-recipients:;", "list@acme.test"])
def test_blind_recipients_alone_each_get_an_email_that_names_no_other(rig, smtp, to):
    blind = [f"blind{n:02}@to.test" for n in range(50)]
    ids = smtp.submit(message(To=to, Bcc=", ".join(blind)), blind)
    rig.wait("10s", every="1s")

    assert len(rig.sim.inbox) == 50
    for id, address in zip(ids, blind, strict=True):
        [mail] = rig.arrived(id)
        assert mail.recipients == [address]
        assert str(mail.payload).count("blind") == 1


@pytest.mark.parametrize("to", [None, "c0@to.test"])
def test_too_many_recipients_refuse_the_whole_message(rig, smtp, to):
    reply = smtp.offer(message(To=to), [f"c{n}@to.test" for n in range(51)])
    assert reply.startswith("550 5.6.0 The total number of recipients cannot exceed 50.")
    assert not rig.rows(Operation)


@pytest.mark.parametrize("bad", ["root@localhost", "bo@", "@", "bo@[", "bo at to.test", ""])
def test_one_bad_address_refuses_every_copy_and_is_named(rig, smtp, bad):
    smtp.begin(["ann@to.test"])
    assert smtp.docmd("RCPT", f"TO:<{bad}>")[0] == 250
    code, text = smtp.data(message(To=None).as_string())
    assert (code, f"Invalid recipient `{bad or '<>'}`" in text.decode()) == (550, True)
    assert not rig.rows(Operation)


@pytest.mark.both_databases
def test_a_conflict_for_one_copy_stores_none_of_the_others(rig, smtp):
    [first] = smtp.submit(message(To=None, X_Sendledger_Event="news/1"), ["bo@to.test"])
    changed = message("Other words.", To=None, X_Sendledger_Event="news/1")
    reply = smtp.offer(changed, ["ann@to.test", "bo@to.test"])

    assert reply.startswith("550 5.6.0 This event and version came before with other content.")
    assert [op.id for op in rig.rows(Operation)] == [first]


def test_the_copies_of_a_large_message_are_bounded(rig, smtp):
    mail = message(To=None)
    mail.add_attachment(bytes(1024 * 1024), "application", "pdf", filename="big.pdf")
    reply = smtp.offer(mail, [f"c{n}@to.test" for n in range(50)])

    assert reply.startswith("552 5.3.4 With nobody in `To` or `Cc`, each recipient gets a copy")
    assert not rig.rows(Operation)


def test_a_trial_key_cannot_reach_a_customer_through_the_envelope(rig, port):
    with signed_in(rig, port, scope=Scope.TRIAL) as smtp:
        mail = message(To="delivered@resend.dev")
        reply = smtp.offer(mail, ["delivered@resend.dev", "customer@to.test"])
        [id] = smtp.submit(mail, ["delivered@resend.dev"])

    assert reply.startswith("550 5.7.1 A trial key cannot mail customer@to.test.")
    assert [(op.id, op.trial) for op in rig.rows(Operation)] == [(id, True)]
