"""Attachments, brought to one form: base64 content, or a URL that the provider fetches."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress

from ledger.errors import InvalidError
from ledger.intake.byte_lists import PACKED
from ledger.intake.fields import read_line, read_list, read_object

MAX_ATTACHMENTS = 1000

_FIELDS = ("content", "path", "filename", "content_type", "content_id", "inline_content_id")
_BASE64 = re.compile(r"[A-Za-z0-9+/]++={0,2}")
_URL = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)


def read_attachments(raw: object) -> list[dict[str, str]]:
    items = read_list(raw, "attachments", limit=MAX_ATTACHMENTS)
    return [_read_attachment(item, f"attachments[{n}]") for n, item in enumerate(items)]


def _read_attachment(raw: object, field: str) -> dict[str, str]:
    given = read_object(raw, field, _FIELDS)
    if given.get("filename") is False:  # the Node SDK's way to give none
        del given["filename"]
    if "inline_content_id" in given:  # the Python SDK's older name
        given.setdefault("content_id", given["inline_content_id"])
    if ("content" in given) == ("path" in given):
        raise _refuse(field, "Attachment must have either a `content` or `path`.")
    attachment = {
        name: read_line(given[name], f"{field}.{name}")
        for name in ("filename", "content_type", "content_id")
        if name in given
    }
    if "path" in given:
        return attachment | {"path": _read_url(given["path"], f"{field}.path")}
    if not attachment.get("filename", "").strip():
        raise _refuse(field, "An attachment with `content` needs a `filename`.")
    return attachment | {"content": _read_content(given["content"], f"{field}.content")}


def _read_url(raw: object, field: str) -> str:
    url = read_line(raw, field, limit=8192)
    if not _URL.match(url):
        raise _refuse(field, "It must be an http or https URL. Send a local file as `content`.")
    return url


def _read_content(raw: object, field: str) -> str:
    if isinstance(raw, str):
        return _read_base64(raw, field)
    if isinstance(raw, dict) and raw.get("type") == "Buffer":
        raw = raw.get("data")
    if isinstance(raw, dict) and isinstance(raw.get(PACKED), str):
        return _read_base64(raw[PACKED], field)
    if isinstance(raw, list) and set(map(type, raw)) == {int}:
        with suppress(ValueError):
            return b64encode(bytes(raw)).decode()
    raise _refuse(field, "It must be base64, or a list of integers from 0 to 255.")


def _read_base64(text: str, field: str) -> str:
    """Checks without decoding, so that well-formed content is never copied."""
    text = text.replace("\n", "").replace("\r", "")
    if len(text) % 4 or not _BASE64.fullmatch(text):
        raise _refuse(field, "It is not valid base64.")
    # The last group can have unused bits, which give the same bytes several spellings.
    ending = b64encode(b64decode(text[-4:])).decode()
    return text if text.endswith(ending) else text[:-4] + ending


def _refuse(field: str, reason: str) -> InvalidError:
    return InvalidError(f"Invalid `{field}` field. {reason}", name="invalid_attachment")
