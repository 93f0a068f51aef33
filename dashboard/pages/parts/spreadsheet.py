"""Streams rows as CSV that a spreadsheet opens as it is, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from ledger.reports.oversight.exports import Row, Table

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read the file as UTF-8
# Where the list separator is a semicolon, Excel ignores our quotes, so a cell can also begin
# after a semicolon or a line break. Some locales take full-width signs for the usual ones.
_FORMULA_STARTS = re.compile(r'(^|[;\t\r\n])(?=[^\S\t\r\n]*"*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def as_csv(table: Table, zone: ZoneInfo) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _lines([table.header], zone)
    for rows in table.chunks:
        yield _lines(rows, zone)


def _lines(rows: Iterable[Row], zone: ZoneInfo) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value, zone) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object, zone: ZoneInfo) -> object:
    match value:
        case datetime():
            return value.astimezone(zone).isoformat(timespec="seconds")
        case bool():
            return "yes" if value else "no"
        case str():
            return _FORMULA_STARTS.sub(r"\1'", value)
        case _:
            return value
