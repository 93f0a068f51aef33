"""The place in a newest-first list at which a page begins."""

import re

from flask import request

from ledger.errors import InvalidError


def older_than() -> int | None:
    """The `before` in the URL: the number of the last row on the page before."""
    text = request.args.get("before", "")
    if not re.fullmatch(r"[0-9]{0,15}", text):
        raise InvalidError("“before” takes the number of a row.")
    return int(text) if text else None
