"""Reads the tallies of a span of time, and names the local days that reports cover."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.limits.calendar import Period
from ledger.model import Tally
from ledger.storage.totals import spanning


class Source(NamedTuple):
    app: str
    category: str


def tallied(tx: Transaction, names: Collection[str], period: Period) -> dict[Source, Counter[str]]:
    """The sum of each named tally, for every source that has any."""
    keys = (Tally.app, Tally.category, Tally.name)
    query = select(*keys, func.sum(Tally.value)).where(spanning(names, *period)).group_by(*keys)
    sums: dict[Source, Counter[str]] = {}
    for app, category, name, total in tx.connection.execute(query):
        if total:
            sums.setdefault(Source(app, category), Counter())[name] = int(total)
    return sums


def last_days(tx: Transaction, count: int) -> list[date]:
    """Oldest first, ending with today."""
    today = tx.now.astimezone(tx.settings.timezone).date()
    return [today - timedelta(days=ago) for ago in reversed(range(count))]
