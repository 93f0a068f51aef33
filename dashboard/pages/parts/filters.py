"""Reads the search box. Each `field:value` may also be given as a parameter of the URL."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from enum import StrEnum
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from dashboard.context import current_ledger
from dashboard.pages.parts.keyset import row_number
from ledger.errors import InvalidError
from ledger.formats.addresses import Address
from ledger.formats.times import parse_duration
from ledger.formats.wire import storable
from ledger.model import Finding
from ledger.model.states import Next, Reason, State
from ledger.operations.search import WAITING, Search, find

FIELDS = (
    *("id", "receipt", "event", "key", "recipient", "domain", "app", "category", "since", "until"),
    *("state", "reason", "finding", "next", "trial", "unclear", "incident", "warning", "text"),
)
LONGEST_QUERY = 2000

_TERM = re.compile(r'(?:([A-Za-z]+):\s*)?(?:"([^"]*)"|(\S+))')
_DOMAIN = re.compile(r"@.+|(?!sl-)(?:[\w-]+\.)+[^\W\d_]{2,}")
_CRITERIA = {"id": "ids"}
_NEXT = {str(next): frozenset({next}) for next in Next} | {"waiting": WAITING}


def search_from(args: Mapping[str, str], zone: ZoneInfo) -> Search:
    """Raises InvalidError, with a message for the person who typed it."""
    return search_for(terms_from(args), zone)


def search_typed(text: str, zone: ZoneInfo) -> Search:
    """For a query that the product wrote itself, in which nothing has to be recognised."""
    return search_for(_typed(text), zone)


def terms_from(args: Mapping[str, str]) -> dict[str, str]:
    text = storable(args.get("q", ""))
    if len(text) > LONGEST_QUERY:
        raise InvalidError(f"Keep the search within {LONGEST_QUERY:,} characters.")
    terms = _pasted(text.strip()) or _typed(text)
    return terms | {field: storable(args[field]) for field in FIELDS if args.get(field)}


def _pasted(text: str) -> dict[str, str] | None:
    """A key, event or receipt can look like anything, so the ledger is asked before any guess."""
    if not text:
        return None
    with current_ledger().read() as tx:
        if find(tx, Search(text=text), limit=1).operations:
            return {"text": text}
    with suppress(ValueError):
        if text.endswith(">") and ":" not in text:
            return {"recipient": Address.parse(text).address}
    return None


def _typed(text: str) -> dict[str, str]:
    terms: dict[str, str] = {}
    for name, quoted, plain in _TERM.findall(text):
        value = quoted or plain
        field = _field_named(name.lower()) if name else _field_for(value)
        if field in terms:
            raise InvalidError(
                f"Search for one {'word' if field == 'text' else field} at a time. Put quotes "
                "around a value that has spaces. Subjects and bodies are not searched."
            )
        terms[field] = value
    return terms


def as_query(terms: Mapping[str, object]) -> str:
    """The text for the search box. A term whose value is None is left out."""
    return " ".join(
        f'{field}:"{value}"' if re.search(r"\s", str(value)) else f"{field}:{value}"
        for field, value in terms.items()
        if value is not None
    )


def search_for(terms: Mapping[str, str], zone: ZoneInfo) -> Search:
    readers: dict[str, Callable[[str], Any]] = {
        "id": lambda id: (id.lower(),),
        "state": partial(_one_of, State),
        "reason": partial(_one_of, Reason),
        "finding": partial(_one_of, Finding),
        "next": partial(_chosen, _NEXT),
        "trial": partial(_chosen, {"yes": True, "no": False}),
        "unclear": partial(_chosen, {"yes": True}),
        "incident": row_number,
        "warning": row_number,
        "since": partial(_moment, zone=zone),
        "until": partial(_moment, zone=zone, end_of_day=True),
    }
    criteria = {}
    for field, value in terms.items():
        try:
            if not value:
                raise ValueError("a value")
            criteria[_CRITERIA.get(field, field)] = readers.get(field, str)(value)
        except ValueError as wanted:
            raise InvalidError(f"{field}: takes {wanted}, not “{value[:60]}”.") from None
    if criteria.get("next") == {Next.PERSON}:
        criteria |= {"next": None, "needs_person": True}
    return Search(**criteria)


def _field_named(name: str) -> str:
    if name == "to":
        return "recipient"
    if name in FIELDS:
        return name
    close = get_close_matches(name, FIELDS, n=1)
    advice = f"Did you mean {close[0]}:?" if close else f"The fields are {', '.join(FIELDS)}."
    raise InvalidError(f"There is no field “{name[:60]}”. {advice} Quote a value that has a colon.")


def _field_for(word: str) -> str:
    if word.lower() in list(State):
        return "state"
    if word.endswith(":") and word[:-1] in FIELDS:
        raise InvalidError(f"Give a value after {word}")
    if _DOMAIN.fullmatch(word):
        return "domain"
    return "recipient" if "@" in word and not re.search("[/:]", word) else "text"


def _one_of(kind: type[StrEnum], value: str) -> object:
    return _chosen({str(member): member for member in kind}, value)


def _chosen(choices: Mapping[str, object], value: str) -> object:
    if value.lower() not in choices:
        raise ValueError(" or ".join(choices))
    return choices[value.lower()]


def _moment(value: str, *, zone: ZoneInfo, end_of_day: bool = False) -> datetime:
    """A date alone covers the whole of its day, at either end of a span."""
    try:
        if not re.match(r"\d{4}-\d\d-", value):
            return current_ledger().clock.now() - parse_duration(value)
        moment = datetime.fromisoformat(value)
        if end_of_day and len(value) == len("2026-03-03"):
            moment += timedelta(days=1)
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError("a time such as 2026-03-03, 2026-03-03T14:05 or 2h (ago)") from None
