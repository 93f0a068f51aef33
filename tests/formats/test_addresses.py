import pytest

from ledger.formats.addresses import Address, search_key


@pytest.mark.parametrize(
    ("text", "wire"),
    [
        ("a@to.test", "a@to.test"),
        (" <Jo@TO.test> ", "Jo@to.test"),
        ('"Jo"<jo@to.test>', "Jo <jo@to.test>"),
        ('"Doe, Jo" <jo@to.test>', '"Doe, Jo" <jo@to.test>'),
        ("Doe, Jo <jo@to.test>", '"Doe, Jo" <jo@to.test>'),
        ('Jo "JJ" Doe <jo@to.test>', r'"Jo \"JJ\" Doe" <jo@to.test>'),
        ("jo@to.test <jo@to.test>", '"jo@to.test" <jo@to.test>'),
        ("Zoë <a@bücher.test>", "Zoë <a@xn--bcher-kva.test>"),
        ('Jo <"a..b c"@TO.test>', 'Jo <"a..b c"@to.test>'),
        (".a..b.@to.test", ".a..b.@to.test"),
        ("Jo \ud83d <jo@to.test>", "Jo \ufffd <jo@to.test>"),
    ],
)
def test_an_address_has_one_wire_form(text, wire):
    assert str(Address.parse(text)) == wire
    assert Address.parse(wire) == Address.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("jo", "@-sign"),
        ("jo@test", "period"),
        ("a..b@to..test", "two periods"),
        ('"a>b"@to.test', "angle bracket|Quoting"),
        ("zoë@to.test", "before the @-sign"),
        ("a@to.test, b@to.test", "one address"),
        ("a@to.test, B <b@to.test>", "one address"),
        ("A <a@to.test> B <b@to.test>", "one address"),
        ("Jo\r\nBcc: x <jo@to.test>", "line break"),
        ("Jo\x00 <jo@to.test>", "control character"),
        ("x" * 1000 + " <jo@to.test>", "at most 1000"),
    ],
)
def test_a_bad_address_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Address.parse(text)


def test_both_spellings_of_a_domain_give_one_search_key():
    assert search_key("Jo@Bücher.test") == search_key("jo@XN--bcher-kva.test")
    assert search_key("BÜCHER.test") == Address.parse("a@bücher.test").domain


def test_any_text_has_a_storable_search_key():
    assert search_key("Ü..\x00@\ud83d") == "ü..\ufffd@\ufffd"
