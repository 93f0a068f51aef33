"""Takes one SMTP transaction: every recipient's mail is stored, or nobody's is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.access.keys import Caller
from ledger.core import Ledger
from ledger.formats.wire import derive_id
from ledger.intake.body import MAX_JSON_BYTES, TooLargeError
from ledger.intake.email import parse_email
from ledger.intake.identity import read_caller_key
from ledger.intake.mime.addressing import address_copies, read_reply_to, read_sender
from ledger.intake.mime.headers import KEY_HEADER, read_custom_headers, read_single
from ledger.intake.mime.parsing import MimePart, parse_message
from ledger.intake.mime.parts import read_parts
from ledger.intake.requests import send_all
from ledger.intake.submissions import Submission, prepare

MAX_MESSAGE_BYTES = 42 * 1024 * 1024  # the largest email, with the line ends that MIME adds


@dataclass(frozen=True)
class _Mail:
    """All that is needed of a parsed message, which is too large to keep."""

    content: dict[str, Any]
    copies: list[dict[str, list[str]]]
    key: str | None
    message_id: str


def receive(
    ledger: Ledger, caller: Caller, raw: Iterable[bytes], *, sender: str, recipients: Sequence[str]
) -> list[str]:
    """The ids of the emails that the message became. `sender` and `recipients` are the envelope."""
    copies = _prepare_copies(ledger, caller, _read(parse_message(raw), sender, recipients))
    return send_all(ledger, list(copies))


def _read(message: MimePart, sender: str, recipients: Sequence[str]) -> _Mail:
    return _Mail(
        copies=address_copies(message, recipients),
        content=read_parts(message)
        | {
            "from": read_sender(message, envelope_sender=sender),
            "reply_to": read_reply_to(message),
            "subject": read_single(message, "Subject"),
            "headers": read_custom_headers(message),
        },
        key=read_caller_key(read_single(message, KEY_HEADER)),
        message_id=read_single(message, "Message-ID"),
    )


def _prepare_copies(ledger: Ledger, caller: Caller, mail: _Mail) -> Iterator[Submission]:
    several = len(mail.copies) > 1
    for number, copy in enumerate(mail.copies):
        email = parse_email(mail.content | copy, now=ledger.clock.now())
        key, position = mail.key, number if several else None
        if mail.message_id and not key:
            # Some apps use one id for a whole thread, so other content under it is new mail.
            # The installation keeps a reader of this key from testing guesses at a login code.
            digest = derive_id(ledger.installation.id, mail.message_id, email.content)
            key, position = f"message-id/{digest}", None
        submission = prepare(ledger, caller, email, key=key, position=position)
        if several and submission.size * len(mail.copies) > MAX_JSON_BYTES:
            raise TooLargeError(
                "With nobody in `To` or `Cc`, each recipient gets a copy, and the copies can total "
                f"{MAX_JSON_BYTES // 2**20} MB. Name one recipient in `To`, or send to fewer."
            )
        yield submission
