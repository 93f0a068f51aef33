"""Checks that the parts of an email share. Each refusal names its field, as Resend's do."""

from collections.abc import Collection
from typing import Any

from ledger.errors import InvalidError
from ledger.formats.wire import storable

_EMPTY: tuple[object, ...] = (None, "", [], {})


def invalid(field: str, reason: str) -> InvalidError:
    return InvalidError(f"Invalid `{field}` field. {reason}")


def missing(field: str) -> InvalidError:
    return InvalidError(f"Missing `{field}` field.", name="missing_required_field")


def mistyped(field: str, expected: str) -> InvalidError:
    return InvalidError(f"The `{field}` field must be {expected}.")


def excerpt(name: str) -> str:
    """A caller's own name for something, made fit to quote in a refusal."""
    return repr(name[:64])[1:-1]


def read_object(raw: object, field: str, known: Collection[str]) -> dict[str, Any]:
    """The members that have a value. One that is not known is refused, never dropped."""
    if not isinstance(raw, dict):
        raise mistyped(field, "an `object`")
    members = {name: value for name, value in raw.items() if value not in _EMPTY}
    for name in members:
        if name not in known:
            raise InvalidError(
                f"Unknown field `{excerpt(name)}` in `{field}`. The fields are: {', '.join(known)}."
            )
    return members


def read_list(raw: object, field: str, *, limit: int) -> list[object]:
    if not isinstance(raw, list):
        raise mistyped(field, "an `array`")
    if len(raw) > limit:
        raise InvalidError(f"Field `{field}` has a maximum of {limit} items.")
    return raw


def read_text(raw: object, field: str, *, limit: int) -> str:
    if not isinstance(raw, str):
        raise mistyped(field, "a `string`")
    if len(raw) > limit:
        raise invalid(field, f"It can have at most {limit:,} characters.")
    if "\x00" in raw:
        raise invalid(field, "It cannot contain a NUL character.")
    return storable(raw)


def read_line(raw: object, field: str, *, limit: int = 255) -> str:
    text = read_text(raw, field, limit=limit)
    if "\r" in text or "\n" in text:
        raise invalid(field, "It cannot contain a line break.")
    return text
