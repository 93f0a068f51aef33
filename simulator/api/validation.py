"""Resend's rules for the fields of one email."""

import base64
import re
from datetime import UTC, datetime, timedelta
from typing import Any

from simulator.api.addresses import domain_of, listed, recipients_of
from simulator.messages import Json, Refusal

MAX_RECIPIENTS = 50
MAX_TAGS = 75
MAX_VARIABLES = 50
MAX_VARIABLE_LENGTH = 2000
MAX_ATTACHED_BYTES = 40 * 1024 * 1024
MAX_SCHEDULE = timedelta(days=30)
PLACEHOLDER_DOMAINS = {"example.com", "example.net", "example.org"}

_TAG_TEXT = re.compile(r"[A-Za-z0-9_-]{1,256}")
_VARIABLE_NAME = re.compile(r"[A-Za-z0-9_]{1,50}")
_DELAY = re.compile(r"in (\d{1,6}) (sec|min|hour|day)(?:ond|ute)?s?")
_UNIT_SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86400}
_MICROSECONDS = re.compile(r"\.\d{4}")
_FIELD_TYPES: dict[str, tuple[type, str]] = {
    **dict.fromkeys(("from", "subject", "html", "text", "scheduled_at"), (str, "a `string`")),
    **dict.fromkeys(("tags", "attachments"), (list, "an `array`")),
    **dict.fromkeys(("headers", "template"), (dict, "an `object`")),
}


def invalid(message: str) -> Refusal:
    return Refusal(422, "validation_error", message)


def validate(payload: Any, now: datetime, *, in_batch: bool) -> None:
    _check_shape(payload)
    _check_required(payload)
    _check_addresses(payload)
    _check_tags(payload.get("tags") or [])
    if not all(isinstance(value, str) for value in (payload.get("headers") or {}).values()):
        raise invalid("The values of the `headers` field must be strings.")
    if payload.get("template") is not None:
        _check_template(payload)
    if payload.get("attachments"):
        if in_batch:
            raise invalid("The `attachments` field is not supported in a batch.")
        _check_attachments(payload["attachments"])
    if (due := scheduled_time(payload, now)) and due > now + MAX_SCHEDULE:
        raise invalid("The `scheduled_at` field must be within 30 days.")


def scheduled_time(payload: Json, now: datetime) -> datetime | None:
    """Read ISO 8601, or the `in 2 hours` form of natural language."""
    if not (text := payload.get("scheduled_at")):
        return None
    if delay := _DELAY.fullmatch(text):
        return now + timedelta(seconds=int(delay[1]) * _UNIT_SECONDS[delay[2]])
    if _MICROSECONDS.search(text):
        raise invalid("The `scheduled_at` field can be precise to a millisecond at most.")
    try:
        due = datetime.fromisoformat(text)
    except ValueError:
        raise invalid("The `scheduled_at` field must be a valid ISO 8601 date.") from None
    return due if due.tzinfo else due.replace(tzinfo=UTC)


def _check_shape(payload: Any) -> None:
    if not isinstance(payload, dict):
        raise invalid("An email must be an `object`.")
    for field, (kind, description) in _FIELD_TYPES.items():
        if payload.get(field) is not None and not isinstance(payload[field], kind):
            raise invalid(f"The `{field}` field must be {description}.")


def _check_required(payload: Json) -> None:
    if not payload.get("to"):
        raise Refusal(422, "missing_required_field", "Missing `to` field.")
    if payload.get("template") is not None:
        return
    if not payload.get("from"):
        raise invalid("Missing `from` field.")
    if not payload.get("subject"):
        raise Refusal(422, "missing_required_field", "Missing `subject` field.")
    if not (payload.get("html") or payload.get("text")):
        raise invalid("Missing `html` or `text` field.")


def _check_addresses(payload: Json) -> None:
    for field in ("from", "to", "cc", "bcc", "reply_to"):
        for address in listed(payload, field):
            _check_address(field, address)
    if len(listed(payload, "to")) > MAX_RECIPIENTS:
        raise invalid(f"Field `to` has a maximum of {MAX_RECIPIENTS} items.")
    if len(recipients_of(payload)) > MAX_RECIPIENTS:
        raise invalid(f"The total number of recipients cannot exceed {MAX_RECIPIENTS}.")


def _check_address(field: str, address: Any) -> None:
    if not isinstance(address, str):
        raise invalid(f"The `{field}` field must be a `string`.")
    if not (domain := domain_of(address)):
        raise invalid(
            f"Invalid `{field}` field. The email address needs to follow the "
            "`email@example.com` or `Name <email@example.com>` format."
        )
    if domain in PLACEHOLDER_DOMAINS and field in ("to", "cc", "bcc"):
        raise invalid(
            f"Invalid `{field}` field. Please use our testing email address "
            "instead of domains like `example.com`."
        )


def _check_tags(tags: list[Any]) -> None:
    if len(tags) > MAX_TAGS:
        raise invalid(f"Field `tags` has a maximum of {MAX_TAGS} items.")
    for tag in tags:
        parts = (tag.get("name"), tag.get("value")) if isinstance(tag, dict) else (None,)
        if not all(isinstance(part, str) and _TAG_TEXT.fullmatch(part) for part in parts):
            raise invalid(
                "Tags should only contain ASCII letters, numbers, underscores, or dashes."
            )


def _check_template(payload: Json) -> None:
    template = payload["template"]
    if not isinstance(template.get("id"), str):
        raise invalid("Missing `template.id` field.")
    if payload.get("html") or payload.get("text"):
        raise invalid("The `template` field cannot be used with `html` or `text`.")
    variables = template.get("variables") or {}
    if not isinstance(variables, dict) or len(variables) > MAX_VARIABLES:
        raise invalid(f"Template `variables` must be an object of at most {MAX_VARIABLES} items.")
    for name, value in variables.items():
        short_text = isinstance(value, str) and len(value) <= MAX_VARIABLE_LENGTH
        if not (_VARIABLE_NAME.fullmatch(name) and (short_text or type(value) in (int, float))):
            raise invalid(f"Invalid template variable `{name}`.")


def _check_attachments(attachments: list[Any]) -> None:
    for attachment in attachments:
        if not isinstance(attachment, dict) or not attachment.keys() & {"content", "path"}:
            message = "Attachment must have either a `content` or `path`."
            raise Refusal(422, "invalid_attachment", message)
    if sum(map(_base64_size, attachments)) > MAX_ATTACHED_BYTES:
        raise Refusal(422, "invalid_attachment", "An email can be 40 MB at most, after base64.")


def _base64_size(attachment: Json) -> int:
    """Content comes as base64, a list of bytes or a Node buffer, and a calendar also as text."""
    content = attachment.get("content") or ""
    try:
        if isinstance(content, str):
            if not str(attachment.get("content_type")).lower().startswith("text/calendar"):
                base64.b64decode(content, validate=True)
            return len(content)
        octets = content["data"] if isinstance(content, dict) else content
        return len(base64.b64encode(bytes(list(octets))))
    except (ValueError, TypeError, KeyError):
        raise Refusal(422, "invalid_attachment", "Attachment `content` must be base64.") from None
