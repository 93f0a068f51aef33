"""Row numbers in a URL, such as the place in a list at which a page begins."""

import re

from flask import request

from ledger.errors import InvalidError

ROW_NUMBER = r"[0-9]{1,15}"  # short enough for the database to take


def row_number(text: str) -> int:
    if not re.fullmatch(ROW_NUMBER, text):
        raise ValueError("a number")
    return int(text)


def cursor(name: str) -> int | None:
    """The number of the last row on the page before."""
    try:
        return row_number(request.args[name]) if request.args.get(name) else None
    except ValueError:
        raise InvalidError("That link to a later page is broken. Start from the first.") from None
