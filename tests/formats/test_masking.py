import pytest

from ledger.formats.masking import MASK, mask_message, mask_subject

CODES = [
    "4821", "2027", "123456", "123 456", "123-456", "482.913", "48 21", "12 34 56", "1 2 3 4 5 6",
    "1234 5678", "123\u2013456", "4\u200b8\u200b2\u200b1", "G-123456", "A1B2", "7GH2K", "a1b2c3",
    "kxqw12", "KXQWPL", "aXkPqz", "KXQwpl",
    "ABCD-EFGH", "X7K-9QP", "A1-B2-C3", "abcd-efgh-ijkl",
    "eyJhbGciOiJIUzIxNiIsInR", "0b9e6a52-6f0c-4a4e-9d53-0f6c2f1f7a11",
    "https://acme.test/reset?t=x", "acme.test/r/x",
    "٤٨٢١", "४८२१", "\uff14\uff18\uff12\uff11", "④⑧②①", "四八二一", "Ж7Д2Ф9", "ЖДФЩЦЮ",
]  # fmt: skip
SENTENCES = [
    "Use {} to confirm your order",
    "Ваш код: {}",
    "{} on vahvistuskoodisi",
    "رمزك هو {}.",
    "인증번호 [{}]",
]


@pytest.mark.parametrize("code", CODES)
def test_a_code_is_masked_in_any_language_and_wherever_it_is_quoted(code):
    for sentence in SENTENCES:
        subject, masked = sentence.format(code), sentence.format(MASK)
        for shown in (mask_subject(subject), mask_message(f"Refused: {subject}")[9:]):
            assert shown == masked or ("/" in code and shown == masked.rstrip(".]"))


@pytest.mark.parametrize("sentence", ["验证码{}。", "コードは{}です", "รหัส{}หมดอายุ"])
@pytest.mark.parametrize("code", ["4821", "KXQWPL", "7GH2K"])
def test_a_code_is_found_in_text_without_spaces(sentence, code):
    assert mask_subject(sentence.format(code)) == sentence.format(MASK)


@pytest.mark.parametrize(
    "subject",
    [
        "Invoice 104 for $12500 is due on 2027-01-31",
        "You paid 1,234.56 EUR, 1.234,56 €, 12500.00 and 120 000 ₽ on 31/01/2027 at 10:30",
        "URGENT: your well-made iPhone15 by PayPal, macOS, 4.99/month",
        "[FIRING:2] Disk is 95% full since 1 Jan 10:30",
        "Your 2026-2027 Datenschutzgrundverordnung review, 21st of March",
        "Ваш заказ отправлен",
    ],
)
def test_an_ordinary_subject_is_left_alone(subject):
    assert mask_subject(subject) == subject


@pytest.mark.parametrize(
    "message",
    [
        "550 5.1.1 <jo1984@www.to.test>: Recipient address rejected by mx01.to.test [192.0.2.10]",
        "550-5.7.26 Refused by the domain's DMARC policy, see RFC 7489",
        "The shop2024.test domain is not verified. Verify it on https://resend.com/domains",
        "[SSL: CERTIFICATE_VERIFY_FAILED] after STARTTLS",
        "reached_daily_quota",
        "The request may have left, and no whole reply came back (RemoteProtocolError).",
        "SSLEOFError, SMTPServerDisconnected, ECONNRESET, [Errno 104] TLSV1_ALERT_UNKNOWN_CA",
        "504 5.7.4 Use AUTH PLAIN, LOGIN or XOAUTH2 over IPv6 on port 2525 (192.0.2.10:2525)",
        "RecipientNotFound, or OnAccountSuppressionList",
        "Dates are ISO 8601, and files are base64 of at most 40MB or 41943040 bytes",
    ],
)
def test_a_message_keeps_what_explains_the_fault(message):
    assert mask_message(message) == message


@pytest.mark.parametrize("text", ["ERROR {}", "LOGIN-{}", "OSError: {}", "40MB {}", "Passport {}"])
@pytest.mark.parametrize("code", ["4821", "482 913", "KXQWPL", "XkqZtrWbn"])
def test_a_code_beside_a_technical_word_stays_hidden(text, code):
    assert mask_message(text.format(code)) == text.format(MASK)


def test_a_code_is_not_shown_in_part_where_a_message_is_cut():
    assert "482" not in mask_message("Blocked " * 62 + " 482913")


@pytest.mark.parametrize("unit", ["a", "a.", "1 ", "1", "a-", "-", "$1", "A", "1a"])
def test_a_long_repetitive_text_is_masked_to_its_end(unit):
    assert mask_subject(unit * 20_000 + " and 123456").endswith(f" and {MASK}")
