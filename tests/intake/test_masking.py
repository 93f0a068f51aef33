import pytest

from ledger.formats.masking import MASK, mask_codes, mask_links


@pytest.mark.parametrize(
    "code",
    [
        "123456", "123 456", "123-456", "12 34 56", "1 2 3 4 5 6", "1234 5678", "G-123456",
        "A1B2C3", "a1b2c3", "ABCD-EFGH", "X7K-9QP", "eyJhbGciOiJIUzIxNiIsInR", "١٢٣٤٥٦",
        "0b9e6a52-6f0c-4a4e-9d53-0f6c2f1f7a11", "https://acme.test/reset?t=x", "acme.test/r/x",
    ],
)  # fmt: skip
def test_a_code_is_masked(code):
    assert mask_codes(f"Use {code} to sign in") == f"Use {MASK} to sign in"


@pytest.mark.parametrize("code", ["4821", "KXQWPL", "7GH2K", "abcd-efgh-ijkl"])
def test_a_weaker_likeness_is_enough_when_the_subject_speaks_of_a_code(code):
    assert mask_codes(f"Your code is {code}.") == f"Your code is {MASK}."


def test_a_code_is_found_in_text_without_spaces():
    assert mask_codes("验证码123456。") == f"验证码{MASK}。"


@pytest.mark.parametrize(
    "subject",
    [
        "Invoice 1042 for $12500 is due on 2027-01-31",
        "You paid 1,234.56 EUR, 12500.00 and 120 000 € on 31/01/2027 at 10:30",
        "URGENT: FOLLOW-UP on your well-made iPhone15, 4.99/month",
        "Your 2026-2027 Datenschutzgrundverordnung review, 21st of March 2027",
    ],
)
def test_an_ordinary_subject_is_left_alone(subject):
    assert mask_codes(subject) == subject


def test_a_message_loses_its_links_but_keeps_its_advice():
    message = "550 5.7.1 {} is listed. Verify your domain on https://resend.com/domains"
    assert mask_links(message.format("HTTPS://acme.test/r?t=1")) == message.format(MASK)


@pytest.mark.parametrize("unit", ["a", "a.", "1 ", "a-", "-", "$1"])
def test_a_long_repetitive_text_is_masked_to_its_end(unit):
    assert mask_codes(unit * 20_000 + " and 123456").endswith(f" and {MASK}")
