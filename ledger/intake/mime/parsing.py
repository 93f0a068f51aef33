"""The standard library's parser, held to limits. What it cannot make sense of is refused."""

from collections.abc import Iterable
from email import errors
from email.headerregistry import BaseHeader, HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage, Message
from email.parser import BytesFeedParser
from email.policy import SMTP
from encodings.aliases import aliases
from functools import cache
from itertools import count
from typing import Any

from ledger.errors import InvalidError
from ledger.intake.attachments import MAX_ATTACHMENTS
from ledger.intake.body import MAX_DEPTH, TooLargeError
from ledger.intake.fields import excerpt
from ledger.intake.headers import MAX_HEADERS, MAX_VALUE_LENGTH
from ledger.intake.mime.mending import mend

MAX_PARTS = MAX_ATTACHMENTS + 20  # the rest are bodies, and the parts that group others
MAX_HEADER_LINES = 2 * MAX_HEADERS  # with those that are left behind
MAX_LINES = 2_000_000  # The parser makes an object of each. 40 MB of base64 has 550,000.

_HEADERS = HeaderRegistry()
# Its own class cuts an id at the first character that it does not expect.
_HEADERS.map_to_type("message-id", UnstructuredHeader)  # type: ignore[arg-type]
# Charsets that Python has, but not under the names that mail gives them.
aliases.update(windows_874="cp874", windows_31j="cp932", iso_8859_8_i="iso8859_8")
_DAMAGE = {
    errors.MissingHeaderBodySeparatorDefect: "A line among its headers is not a header.",
    errors.FirstHeaderLineIsContinuationDefect: "Its first header begins with a space.",
    errors.NoBoundaryInMultipartDefect: "A multipart has no boundary.",
    errors.StartBoundaryNotFoundDefect: "A multipart's boundary is not in its body.",
    errors.InvalidBase64CharactersDefect: "A part is not valid base64.",
    errors.InvalidBase64LengthDefect: "A part is not valid base64.",
}


class MimePart(EmailMessage):
    _depth = 0

    def attach(self, payload: Any) -> None:
        """The parser calls this before it reads the new part, which it does by recursion."""
        if self._depth == MAX_DEPTH:
            raise malformed(f"Its parts are nested more than {MAX_DEPTH} levels deep.")
        payload._depth = self._depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: Any) -> None:
        if len(self) == MAX_HEADER_LINES:
            raise InvalidError(f"A message can have at most {MAX_HEADER_LINES} headers.")
        super().set_raw(name, value)

    @property
    def declared_type(self) -> str:
        return super().get_content_type()

    def get_content_type(self) -> str:
        """Keeps the parser out of an attached message, whose bytes must not change."""
        declared = self.declared_type
        return "application/octet-stream" if declared.startswith("message/") else declared

    def decoded(self) -> bytes:
        encoding = self.get("Content-Transfer-Encoding", "").strip().lower()
        if encoding not in ("", "7bit", "8bit", "binary", "quoted-printable", "base64"):
            raise malformed(f"A part has the unknown transfer encoding `{excerpt(encoding)}`.")
        if encoding:
            self.replace_header("Content-Transfer-Encoding", encoding)
        if encoding == "base64":  # MIME allows blanks in it, which the parser takes for damage
            self.set_payload(str(self.get_payload()).replace(" ", "").replace("\t", ""))
        content = self.get_payload(decode=True)
        _check_undamaged(self)
        assert isinstance(content, bytes)
        return content


def parse_message(chunks: Iterable[bytes]) -> MimePart:
    parts = count()

    def new_part(policy: object) -> MimePart:
        if next(parts) > MAX_PARTS:
            raise TooLargeError(f"A message can have at most {MAX_ATTACHMENTS:,} attachments.")
        return MimePart(remembering)

    # A header is otherwise parsed anew each time it is read, which is most of the work.
    remembering = SMTP.clone(header_factory=cache(_parse_header), message_factory=new_part)
    parser, lines = BytesFeedParser(policy=remembering), 0
    for chunk in chunks:
        lines += len(chunk.splitlines())
        if lines > MAX_LINES:
            raise TooLargeError(f"A message can have at most {MAX_LINES:,} lines.")
        parser.feed(chunk)
    message = parser.close()
    for part in message.walk():
        _check_undamaged(part)
    assert isinstance(message, MimePart)
    return message


def malformed(reason: str) -> InvalidError:
    return InvalidError(f"The message is malformed. {reason}")


def _parse_header(name: str, value: str) -> BaseHeader:
    if len(value) > MAX_VALUE_LENGTH:
        raise InvalidError(
            f"The `{excerpt(name)}` header can have at most {MAX_VALUE_LENGTH:,} characters."
        )
    try:
        text = value.encode(errors="surrogateescape").decode()
        return _HEADERS(name, mend(name, text))
    except UnicodeDecodeError:
        raise malformed(f"The `{excerpt(name)}` header is neither ASCII nor UTF-8.") from None
    except (AttributeError, IndexError, TypeError, ValueError, RecursionError):
        # The parser's ways of failing on bad syntax. None is a fault of ours, to be retried.
        raise malformed(f"The `{excerpt(name)}` header cannot be read.") from None


def _check_undamaged(part: Message) -> None:
    for defect in part.defects:
        if reason := _DAMAGE.get(type(defect)):
            raise malformed(reason)
