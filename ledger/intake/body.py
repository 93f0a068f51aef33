"""A request's body, read as JSON within stated limits."""

import re
from collections.abc import Collection

from pydantic_core import from_json

from ledger.errors import InvalidError

# Room for the largest email as base64. An attachment written as a list of integers takes up to
# five bytes for each of its own, so in that form about 13 MB fit.
MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 16
MAX_NUMBER = 2**63 - 1

_TOO_DEEP = f"Request body must be valid JSON, nested at most {MAX_DEPTH} levels deep."
# An escaped backslash and a whole pair are matched first, so that neither is taken for a half.
_SURROGATE_ESCAPE = re.compile(
    rb"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)


def parse_json(raw: bytes) -> object:
    try:
        value = _decode(raw)
    except ValueError as error:
        if "recursion" in str(error):
            raise InvalidError(_TOO_DEEP) from None
        raise InvalidError(f"Request body must be valid JSON: {error}.") from None
    _check_limits([value], depth=0)
    return value


def _decode(raw: bytes) -> object:
    try:
        return from_json(raw, allow_inf_nan=False)
    except ValueError:
        # JavaScript leaves half of a surrogate pair when it cuts a string inside an emoji.
        repaired = _SURROGATE_ESCAPE.sub(lambda escape: escape[1] or rb"\ufffd", raw)
        return from_json(repaired, allow_inf_nan=False)


def _check_limits(values: Collection[object], *, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InvalidError(_TOO_DEEP)
    if len(values) > 1000 and set(map(type, values)) == {int}:
        values = set(values)  # the millions of bytes of an attachment have 256 values
    for value in values:
        if isinstance(value, str):
            continue
        if isinstance(value, dict):
            _check_limits(value.values(), depth=depth + 1)
        elif isinstance(value, list):
            _check_limits(value, depth=depth + 1)
        elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
            raise InvalidError("Request body must be valid JSON, with numbers that fit 64 bits.")
