"""A message's tree of parts, as Resend's `text`, `html` and `attachments`."""

import urllib.parse
from base64 import b64encode
from collections.abc import Iterator, Mapping
from email.utils import quote
from typing import Any, cast

from ledger.errors import InvalidError
from ledger.formats.files import usual_name
from ledger.intake.fields import excerpt
from ledger.intake.mime.flowed import unflow
from ledger.intake.mime.parsing import MimePart

_BODIES = {"text/plain": "text", "text/html": "html"}
_GROUPS = ("multipart/mixed", "multipart/alternative", "multipart/related")
_SEALED = (
    *("multipart/signed", "multipart/encrypted"),
    *("application/pkcs7-mime", "application/x-pkcs7-mime"),
)


def read_parts(message: MimePart) -> dict[str, Any]:
    """Whatever is not the body becomes an attachment, so no part is lost."""
    if message.declared_type in _SEALED:
        raise _cannot_carry(message)
    bodies: dict[str, str] = {}
    files = []
    for part, group in _leaves(message, message):
        field = _BODIES.get(part.declared_type)
        # Text that follows the HTML, such as a footer, would be hidden if it were its alternative.
        follows = "html" in bodies and group.declared_type != "multipart/alternative"
        if field and field not in bodies and not follows and not _is_file(part):
            bodies[field] = _read_text(part)
        else:
            files.append((part, group))
    attachments = [_read_file(part, group, html=bodies.get("html", "")) for part, group in files]
    # Resend needs a body, which a scan or a bare invite lacks.
    content = {field: text for field, text in bodies.items() if text} or {"text": "\n"}
    return content | {"attachments": _without_twin_invites(attachments)}


def _leaves(part: MimePart, group: MimePart) -> Iterator[tuple[MimePart, MimePart]]:
    if not part.is_multipart():
        yield part, group
    elif part.declared_type in _GROUPS:
        for child in part.iter_parts():
            yield from _leaves(cast(MimePart, child), part)
    else:
        raise _cannot_carry(part)


def _is_file(part: MimePart) -> bool:
    return part.is_attachment() or bool(part.get_filename())


def _read_text(part: MimePart) -> str:
    charset = part.get_content_charset() or "utf-8"
    try:
        text = part.decoded().decode(charset).replace("\r\n", "\n")
    except (LookupError, ValueError):
        raise InvalidError(
            f"The {part.declared_type} part cannot be read in its charset, `{excerpt(charset)}`."
        ) from None
    if (
        part.declared_type == "text/plain"
        and _parameters(part).get("format", "").lower() == "flowed"
    ):
        return unflow(text, delete_space=_parameters(part).get("delsp", "").lower() == "yes")
    return text


def _read_file(part: MimePart, group: MimePart, *, html: str) -> dict[str, str]:
    attachment = {
        "filename": part.get_filename() or usual_name(part.declared_type),
        "content": b64encode(part.decoded()).decode(),
    }
    if "Content-Type" in part:  # MIME's default, plain text, could contradict the name
        attachment["content_type"] = _write_content_type(part)
    # Some clients give every file an id, but Resend shows no file that has one as an attachment.
    content_id = part.get("Content-ID", "").strip("<> ")
    embedded = group.declared_type == "multipart/related" and not part.is_attachment()
    if content_id and (embedded or _refers_to(html, content_id)):
        attachment["content_id"] = content_id
    return attachment


def _without_twin_invites(files: list[dict[str, str]]) -> list[dict[str, str]]:
    """Nodemailer adds each invite a second time as `application/ics`, to be shown as a file."""

    def is_a(kind: str, file: dict[str, str]) -> bool:
        return file.get("content_type", "").startswith(kind)

    invites = {file["content"] for file in files if is_a("text/calendar", file)}
    return [f for f in files if not (is_a("application/ics", f) and f["content"] in invites)]


def _refers_to(html: str, content_id: str) -> bool:
    return any(f"cid:{id}" in html for id in (content_id, urllib.parse.quote(content_id)))


def _parameters(part: MimePart) -> Mapping[str, str]:
    return getattr(part["Content-Type"], "params", {})


def _write_content_type(part: MimePart) -> str:
    """With its parameters, such as a file's `charset` and an invite's `method`."""
    written = [part.declared_type]
    for name, value in _parameters(part).items():
        if name not in ("name", "filename"):
            is_token = value.replace("-", "").isalnum()
            written.append(f"{name}={value}" if is_token else f'{name}="{quote(value)}"')
    return "; ".join(written)


def _cannot_carry(part: MimePart) -> InvalidError:
    kind = "Signed or encrypted mail" if part.declared_type in _SEALED else "This kind of mail"
    return InvalidError(
        f"{kind} ({excerpt(part.declared_type)}) cannot be carried whole, since the provider "
        "builds each message anew from its text and its files."
    )
