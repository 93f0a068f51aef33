import pytest

from ledger.providers.smtp.replies import Phase, RelayAnswer

UNVERIFIED = (
    "554 Message rejected: Email address is not verified. "
    "The following identities failed the check in region US-EAST-1: "
)


def hear(phase, line):
    return RelayAnswer(phase, int(line[:3]), line[4:])


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("554 5.7.1 <hi@acme.test>: Sender address rejected: Access denied", "sender_refused"),
        ("554 Message rejected: Email address is not verified", "sender_refused"),
        (UNVERIFIED + "Acme <Hi@acme.test>, jo@to.test", "sender_refused"),
        ("550 The acme.test domain is not verified. Please, add", "sender_refused"),
        ("550 5.7.60 SMTP; Client does not have permissions", "sender_refused"),
        ("553 5.1.8 Who?", "sender_refused"),
        ("554 5.7.1 <jo@to.test>: Relay access denied", "credentials"),
        ("454 4.7.1 <jo@to.test>: Relay access denied", "credentials"),
        ("554 5.7.1 <unknown[192.0.2.1]>: Client host rejected: Access denied", "credentials"),
        ("554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked using x", "credentials"),
        ("450 4.7.25 Client host rejected: cannot find your hostname", "deferred"),
        ("530 5.7.0 Must issue a STARTTLS command first", "credentials"),
        ("550 API key is invalid", "credentials"),
        ("454 Throttling failure: Maximum sending rate exceeded", "throttled"),
        ("550 Too many requests. You can only make 10 requests per second.", "throttled"),
        ("454 Throttling failure: Daily message quota exceeded", "quota"),
        ("550 5.4.5 Daily user sending limit exceeded", "quota"),
        ("550 5.4.5 Límite excedido", "quota"),
        ("550 You have reached your daily email sending quota.", "quota"),
        ("550 You have exceeded your monthly email sending quota.", "quota"),
        ("451 4.4.5 Congestion", "deferred"),
        ("450 4.1.8 <hi@acme.test>: Sender address rejected: Domain not found", "deferred"),
        ("552 5.3.4 Message size exceeds fixed limit", "refused"),
    ],
)
def test_a_reply_means_the_same_at_every_step(line, outcome):
    steps = (Phase.SENDER, Phase.RECIPIENT, Phase.DATA)
    assert [hear(phase, line).outcome("hi@acme.test") for phase in steps] == [outcome] * 3


@pytest.mark.parametrize(
    ("phase", "line", "outcome"),
    [
        (Phase.CONNECT, "554 No service", "not_sent"),
        (Phase.LOGIN, "550 5.4.5 Daily user sending limit exceeded", "quota"),
        (Phase.LOGIN, "454 4.7.0 Temporary authentication failure", "deferred"),
        (Phase.RECIPIENT, "552 5.2.2 The mailbox is over its daily quota", "refused"),
        (Phase.RECIPIENT, "450 4.2.1 This user gets too many messages", "deferred"),
        (Phase.RECIPIENT, '550 <"daily quota"@to.test>: Recipient address rejected', "refused"),
        (Phase.DATA, UNVERIFIED + "jo@to.test", "refused"),
    ],
)
def test_trouble_is_laid_at_the_right_door(phase, line, outcome):
    assert hear(phase, line).outcome("hi@acme.test") == outcome


@pytest.mark.parametrize(
    ("line", "reference"),
    [
        ("250 2.0.0 Ok: queued as ABCDEFABCD", "ABCDEFABCD"),
        ("250 Ok 0100018c-2f3a-000000", "0100018c-2f3a-000000"),
        ("250 OK id=1rAbCd-0003xY-2k", "1rAbCd-0003xY-2k"),
        ("250 2.0.0 OK  1700000000 d9443c01a7336-1f2sm.45 - gsmtp", "d9443c01a7336-1f2sm.45"),
        ("250 2.0.0 Accepted for jo1234567@to.test", None),
        ("250 OK", None),
    ],
)
def test_the_relays_id_is_found_in_its_acceptance(line, reference):
    assert hear(Phase.DATA, line).reference == reference
