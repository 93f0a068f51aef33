"""Generated messages, written by the standard library and sent over a real connection."""

from base64 import b64decode
from email.headerregistry import Address as Mailbox
from email.policy import SMTP
from unicodedata import category

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger.formats.addresses import Address
from tests.support.smtp_intake import message

ON_ONE_SERVER = settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
PLACES = ("to", "cc", "bcc", "header only")

words = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=10)
phrases = st.lists(words, min_size=1, max_size=4).map(" ".join)
people = st.dictionaries(
    st.sampled_from([f"p{n}@to.test" for n in range(6)]),
    st.tuples(st.sampled_from(PLACES), st.sampled_from(["", "Doe, Jo", 'Jo "J" Ünal', "李雷"])),
    min_size=1,
).filter(lambda chosen: any(place != "header only" for place, _ in chosen.values()))


def letters_of(charset):
    """Given the charset instead, Hypothesis would try to encode every character there is."""
    every = bytes(range(256)).decode(charset, errors="ignore")
    return st.sampled_from([letter for letter in every if category(letter) != "Cc"])


LETTERS = {charset: letters_of(charset) for charset in ("iso-8859-1", "windows-1251", "koi8-r")}
LETTERS["utf-8"] = st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])


@st.composite
def texts(draw):
    charset = draw(st.sampled_from(list(LETTERS)))
    lines = st.text(LETTERS[charset]) | st.sampled_from(
        [".", "..", "From here", "--", "=20", "x" * 1200]
    )
    text = "".join(f"{line}\n" for line in draw(st.lists(lines, min_size=1, max_size=4)))
    return text, charset, draw(st.sampled_from(["8bit", "quoted-printable", "base64"]))


@ON_ONE_SERVER
@given(
    people=people,
    subject=phrases,
    text=texts(),
    html=st.none() | texts(),
    images=st.lists(st.binary(), max_size=2),
    files=st.lists(st.tuples(phrases, st.binary()), max_size=2),
)
def test_a_message_arrives_with_the_same_parts_and_recipients(
    rig, smtp, people, subject, text, html, images, files
):
    def placed(*places):
        return [Address(name, at) for at, (place, name) in people.items() if place in places]

    def header(*places):
        return [Mailbox(one.name, addr_spec=one.address) for one in placed(*places)] or None

    mail = message(
        Subject=subject, To=header("to", "header only"), Cc=header("cc"), Bcc=header("bcc")
    )
    mail.set_content(text[0], charset=text[1], cte=text[2])
    expected = []
    if html:
        mail.add_alternative(html[0], subtype="html", charset=html[1], cte=html[2])
        for n, image in enumerate(images):
            mail.get_payload(1).add_related(image, "image", "png", cid=f"<image{n}>")
            expected.append(("attachment.png", f"image{n}", image))
    for name, content in files:
        mail.add_attachment(content, "application", "pdf", filename=f"{name}.pdf")
        expected.append((f"{name}.pdf", None, content))
    envelope = [one.address for one in placed("to", "cc", "bcc")]

    # Python's writer can lose a space where it folds an encoded header.
    ids = smtp.submit(mail.as_bytes(policy=SMTP.clone(max_line_length=998)), envelope)
    rig.send()

    arrived = [copy for id in ids for copy in rig.arrived(id)]
    mailed = [Address.parse(one).address for copy in arrived for one in copy.recipients]
    assert sorted(mailed) == sorted(envelope)
    for copy in arrived:
        payload = copy.payload
        shown = [Address.parse(one) for one in copy.to + payload.get("cc", [])]
        assert shown == (placed("to") + placed("cc") or [Address("", *copy.recipients)])
        assert (copy.subject, payload["text"]) == (subject, text[0])
        assert payload.get("html") == (html and html[0])
        assert expected == [
            (item["filename"], item.get("content_id"), b64decode(item["content"]))
            for item in payload.get("attachments", ())
        ]


NAMES = ["From", "To", "Cc", "Reply-To", "Subject", "Message-ID", "Sender", "X-Note"]
NAMES += [f"Content-{name}" for name in ("Type", "Disposition", "Transfer-Encoding", "ID")]
SCRAPS = [*'<>@,;:"\\()[]=*. \t\0é', "a", "to.test", "customer@to.test", "=?utf-8?q?=ff?="]
SCRAPS += ["text/plain;", "multipart/mixed;", "boundary=b", "charset", "filename*", "x'x'%ff"]


@settings(ON_ONE_SERVER, max_examples=150)
@given(st.sampled_from(NAMES), st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join))
def test_a_garbled_header_is_never_taken_for_a_fault_of_ours(smtp, name, value):
    headers = {"From": "hello@acme.test", "Subject": "Hi", "X-Sendledger-Dry-Run": "true"}
    written = "".join(f"{name}: {value}\n" for name, value in (headers | {name: value}).items())
    assert smtp.offer(f"{written}\n--b\n\nHello\n--b--".encode())[:3] in ("250", "550")
