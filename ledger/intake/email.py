"""One email as an app sends it, checked against Resend's rules and brought to one form."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from ledger.errors import InvalidError
from ledger.formats.addresses import Address
from ledger.formats.wire import OPERATION_TAG
from ledger.intake.attachments import read_attachments
from ledger.intake.body import MAX_NUMBER
from ledger.intake.fields import (
    excerpt,
    invalid,
    missing,
    mistyped,
    read_line,
    read_list,
    read_object,
    read_text,
)
from ledger.intake.headers import Headers, read_headers
from ledger.intake.schedule import parse_schedule

MAX_EMAIL_BYTES = 40 * 1024 * 1024
MAX_RECIPIENTS = 50
MAX_SUBJECT_LENGTH = 2000
MAX_TAGS = 74  # Resend allows 75, and one is the ledger's
MAX_VARIABLES = 50

_ADDRESS_LISTS = ("to", "cc", "bcc", "reply_to")
_FIELDS = (
    "from",
    *_ADDRESS_LISTS,
    *("subject", "html", "text", "template", "attachments"),
    *("headers", "tags", "topic_id", "scheduled_at"),
)
_TAG_TEXT = re.compile(r"[A-Za-z0-9_-]{1,256}")
_VARIABLE_NAME = re.compile(r"[A-Za-z0-9_]{1,50}")
_NO_HEADERS = Headers()


@dataclass(frozen=True, kw_only=True)
class Email:
    content: dict[str, Any]  # what is sent, in Resend's shape
    sender: Address | None  # None when the template supplies it
    recipients: tuple[Address, ...]  # to, cc and bcc
    subject: str  # empty when the template supplies it
    category: str | None  # as the email itself names it
    template: str | None
    event: str | None
    version: int
    scheduled_at: datetime | None
    deadline: datetime | timedelta | None
    replaces: str | None  # the id of an operation that this one takes the place of
    dry_run: bool
    has_attachments: bool


def parse_email(raw: object, *, now: datetime) -> Email:
    """Raises InvalidError. Every spelling of the same email gives the same `content`."""
    given = read_object(raw, "email", _FIELDS)
    _check_required(given)
    sender = _read_address(given["from"], "from") if "from" in given else None
    lists = {name: _read_addresses(given[name], name) for name in _ADDRESS_LISTS if name in given}
    recipients = (*lists["to"], *lists.get("cc", ()), *lists.get("bcc", ()))
    if len(recipients) > MAX_RECIPIENTS:
        raise InvalidError(
            f"The total number of recipients (`to`, `cc`, `bcc`) cannot exceed {MAX_RECIPIENTS}."
        )
    headers = read_headers(given["headers"], now=now) if "headers" in given else _NO_HEADERS
    tags = _read_tags(given["tags"]) if "tags" in given else {}
    due = parse_schedule(given["scheduled_at"], now=now) if "scheduled_at" in given else None

    content = _read_message(given)
    if "html" in content and isinstance(raw, dict) and raw.get("text") == "":
        content["text"] = ""  # which tells Resend not to make a text part from the HTML
    content |= {name: [str(address) for address in lists[name]] for name in lists}
    if sender:
        content["from"] = str(sender)
    if headers.custom:
        content["headers"] = headers.custom
    if tags:
        content["tags"] = [{"name": name, "value": tags[name]} for name in sorted(tags)]
    return Email(
        content=content,
        sender=sender,
        recipients=recipients,
        subject=content.get("subject", ""),
        category=headers.category or tags.get("category"),
        template=content["template"]["id"] if "template" in content else None,
        event=headers.event,
        version=headers.version,
        scheduled_at=due,
        deadline=headers.deadline,
        replaces=headers.replaces,
        dry_run=headers.dry_run,
        has_attachments="attachments" in content,
    )


def _check_required(given: dict[str, Any]) -> None:
    has_body = "html" in given or "text" in given
    if "to" not in given:
        raise missing("to")
    if "template" in given:
        if has_body:
            raise invalid("template", "It cannot be combined with `html` or `text`.")
    elif "from" not in given:
        raise InvalidError("Missing `from` field.")
    elif "subject" not in given:
        raise missing("subject")
    elif not has_body:
        raise InvalidError("Missing `html` or `text` field.")


def _read_addresses(raw: object, field: str) -> list[Address]:
    items = read_list(raw, field, limit=MAX_RECIPIENTS) if isinstance(raw, list) else [raw]
    return [_read_address(item, field) for item in items]


def _read_address(raw: object, field: str) -> Address:
    if not isinstance(raw, str):
        raise mistyped(field, "a `string`")
    try:
        return Address.parse(raw)
    except ValueError as error:
        raise invalid(
            field,
            "The email address needs to follow the `email@example.com` or "
            f"`Name <email@example.com>` format. {error}",
        ) from None


def _read_message(given: dict[str, Any]) -> dict[str, Any]:
    message: dict[str, Any] = {
        name: read_text(given[name], name, limit=MAX_EMAIL_BYTES)
        for name in ("html", "text")
        if name in given
    }
    if "subject" in given:
        message["subject"] = read_line(given["subject"], "subject", limit=MAX_SUBJECT_LENGTH)
    if "template" in given:
        message["template"] = _read_template(given["template"])
    if "topic_id" in given:
        message["topic_id"] = read_line(given["topic_id"], "topic_id")
    if "attachments" in given:
        message["attachments"] = read_attachments(given["attachments"])
    _check_size(message)
    return message


def _check_size(message: dict[str, Any]) -> None:
    parts = [message.get("html", ""), message.get("text", "")]
    parts += [attachment.get("content", "") for attachment in message.get("attachments", ())]
    if sum(len(part if part.isascii() else part.encode()) for part in parts) > MAX_EMAIL_BYTES:
        raise InvalidError(
            "The email is too large. `html`, `text` and `attachments`, measured as base64, "
            "can total 40 MB."
        )


def _read_tags(raw: object) -> dict[str, str]:
    tags: dict[str, str] = {}
    for item in read_list(raw, "tags", limit=MAX_TAGS):
        tag = read_object(item, "tags", ("name", "value"))
        name, value = _read_tag_text(tag.get("name")), _read_tag_text(tag.get("value"))
        if name.lower() == OPERATION_TAG:
            raise invalid("tags", f"The name `{OPERATION_TAG}` is reserved for Sendledger.")
        if tags.setdefault(name, value) != value:
            raise invalid("tags", f"The tag `{name}` is given twice, with different values.")
    return tags


def _read_tag_text(raw: object) -> str:
    if not isinstance(raw, str) or not _TAG_TEXT.fullmatch(raw):
        raise invalid(
            "tags",
            "Tags should only contain ASCII letters, numbers, underscores, or dashes. "
            "Each needs a `name` and a `value`, strings of 1 to 256 characters.",
        )
    return raw


def _read_template(raw: object) -> dict[str, Any]:
    template = read_object(raw, "template", ("id", "variables"))
    if "id" not in template:
        raise missing("template.id")
    template["id"] = read_line(template["id"], "template.id")
    if "variables" in template:
        template["variables"] = _read_variables(template["variables"])
    return template


def _read_variables(raw: object) -> dict[str, str | float]:
    if not isinstance(raw, dict):
        raise mistyped("template.variables", "an `object`")
    if len(raw) > MAX_VARIABLES:
        raise invalid("template.variables", f"There can be at most {MAX_VARIABLES}.")
    return {name: _read_variable(name, value) for name, value in raw.items()}


def _read_variable(name: str, value: object) -> str | float:
    field = f"template.variables.{excerpt(name)}"
    if not _VARIABLE_NAME.fullmatch(name):
        raise invalid(field, "A name is 1 to 50 ASCII letters, numbers or underscores.")
    if isinstance(value, str):
        return read_text(value, field, limit=2000)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MAX_NUMBER:
        return int(value) if value == int(value) else value
    raise mistyped(field, "a `string` or a `number`")
