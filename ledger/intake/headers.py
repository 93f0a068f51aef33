"""An email's custom headers, and the ledger's own among them."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from ledger.intake.fields import excerpt, invalid, mistyped, read_line
from ledger.intake.schedule import parse_deadline

MAX_HEADERS = 200
MAX_VALUE_LENGTH = 32_768

_CATEGORY = "X-Sendledger-Category"
_EVENT = "X-Sendledger-Event"
_VERSION = "X-Sendledger-Version"
_DEADLINE = "X-Sendledger-Deadline"
_REPLACES = "X-Sendledger-Replaces"
_DRY_RUN = "X-Sendledger-Dry-Run"
_OURS = {
    name.lower(): name for name in (_EVENT, _VERSION, _CATEGORY, _DEADLINE, _REPLACES, _DRY_RUN)
}
_NAME = re.compile(r"[!-9;-~]{1,255}")
_FLAG = TypeAdapter(bool)


@dataclass(frozen=True, kw_only=True)
class Headers:
    custom: dict[str, str] = field(default_factory=dict)  # those that leave with the email
    category: str | None = None
    event: str | None = None
    version: int = 1
    deadline: datetime | timedelta | None = None
    replaces: str | None = None
    dry_run: bool = False


def read_headers(raw: object, *, now: datetime) -> Headers:
    if not isinstance(raw, dict):
        raise mistyped("headers", "an `object`")
    if len(raw) > MAX_HEADERS:
        raise invalid("headers", f"There can be at most {MAX_HEADERS}.")
    custom, ours = _separate(raw)
    return Headers(
        custom=custom,
        category=_read_category(ours[_CATEGORY]) if ours.get(_CATEGORY) else None,
        event=_read_event(ours[_EVENT]) if _EVENT in ours else None,
        version=_read_version(ours.get(_VERSION, "1")),
        deadline=(
            parse_deadline(ours[_DEADLINE], f"headers.{_DEADLINE}", now=now)
            if _DEADLINE in ours
            else None
        ),
        replaces=ours.get(_REPLACES) or None,
        dry_run=read_dry_run(ours.get(_DRY_RUN, "false")),
    )


def read_dry_run(text: str) -> bool:
    try:
        return _FLAG.validate_python(text.strip())
    except ValueError:
        raise invalid(f"headers.{_DRY_RUN}", "It must be `true` or `false`.") from None


def _separate(raw: dict[str, object]) -> tuple[dict[str, str], dict[str, str]]:
    custom: dict[str, str] = {}
    ours: dict[str, str] = {}
    for name, value in raw.items():
        if value is None:
            continue
        path = f"headers.{excerpt(name)}"
        if not _NAME.fullmatch(name):
            raise invalid(path, "A header's name is printable ASCII, with no space or colon.")
        text = read_line(value, path, limit=MAX_VALUE_LENGTH)
        if not name.lower().startswith("x-sendledger-"):
            custom[name] = text
        elif (our_name := _OURS.get(name.lower())) is None:
            raise invalid(path, f"Sendledger's headers are {', '.join(_OURS.values())}.")
        elif ours.setdefault(our_name, text.strip()) != text.strip():
            raise invalid(path, "It is given twice, with different values.")
    return custom, ours


def _read_category(text: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]{1,256}", text):
        raise invalid(f"headers.{_CATEGORY}", "Use ASCII letters, numbers, underscores or dashes.")
    return text.lower()


def _read_event(text: str) -> str:
    if not text:
        raise invalid(f"headers.{_EVENT}", "Name the event, such as `invoice/77`, or leave it out.")
    return read_line(text, f"headers.{_EVENT}")


def _read_version(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) == 0:
        raise invalid(f"headers.{_VERSION}", "It must be a whole number from 1 to 999999999.")
    return int(text)
