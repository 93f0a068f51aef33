from tests.support.smtp_intake import message, serving, signed_in
from tests.support.smtp_relay import SmtpRelay, use_relay

INVITE = "BEGIN:VCALENDAR\nSUMMARY:Café\nEND:VCALENDAR\n"


def test_a_reader_gets_what_the_app_wrote_when_it_leaves_by_smtp_too(rig, tmp_path):
    mail = message(
        "Grüße",
        From="=?utf-8?b?Wm/Dqw==?= <app@acme.test>",
        Bcc="blind@to.test",
        Message_ID="<1@acme.test>",
        In_Reply_To="<0@acme.test>",
    )
    mail.add_attachment(INVITE, subtype="calendar", params={"method": "REQUEST"})
    with SmtpRelay(tmp_path) as relay:
        use_relay(rig, relay, provider="smtp")
        with serving(rig) as port, signed_in(rig, port) as smtp:
            smtp.submit(mail, ["customer@to.test", "blind@to.test"])
        rig.work()

    [arrived] = relay.inbox
    assert arrived.recipients == ["customer@to.test", "blind@to.test"]
    assert b"blind" not in arrived.raw
    read = arrived.message
    assert (read["From"], read["In-Reply-To"]) == ("Zoë <app@acme.test>", "<0@acme.test>")
    assert read.get_body().get_content().strip() == "Grüße"
    [invite] = read.iter_attachments()
    assert invite.get_param("method") == "REQUEST"
    assert invite.get_content().splitlines() == INVITE.splitlines()
