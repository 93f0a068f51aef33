"""One page of operations, with the links to its neighbours and the actions that it offers."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request

from dashboard.pages.parts.parameters import cursor
from ledger.actions import ACTIONS
from ledger.core import Transaction
from ledger.evidence.acts import Act
from ledger.model import Recipient
from ledger.operations.search import Search, find
from ledger.reports.headcounts import count_matches
from ledger.reports.operations.listing import Listed, listed
from ledger.reports.operations.recipients import sought_recipients
from ledger.reports.triage.cards import due_for_step

PAGE_SIZE = 50


@dataclass(frozen=True)
class OperationsPage:
    rows: list[Listed]
    sought: dict[int, Recipient]  # by operation: of its recipients, the one searched for
    partial: bool
    query: str  # the search, as text
    total: int | None  # where the totals can tell
    first_page: str | None
    next_page: str | None
    actions: list[Act]


def list_page(
    tx: Transaction, search: Search, query: str, *, oldest_first: bool, step: Act | None = None
) -> OperationsPage:
    """With `step`, only the matches for which that is recommended."""
    after = cursor("after")
    if step:
        found = due_for_step(tx, search, step, after=after, limit=PAGE_SIZE)
    else:
        found = find(
            tx, search, after=after, limit=PAGE_SIZE, oldest_first=oldest_first, hurried=True
        )
    return OperationsPage(
        rows=listed(tx, found.operations),
        sought=sought_recipients(tx, search, found.operations),
        partial=found.partial,
        query=query,
        total=None if step else count_matches(tx, search),
        first_page=this_page_with(after=None) if after else None,
        next_page=this_page_with(after=found.operations[-1].seq) if found.has_more else None,
        actions=[action.act for action in ACTIONS.values() if action.in_bulk],
    )


def this_page_with(**changes: object) -> str:
    """The current address with some parameters changed. None removes one."""
    args = {name: value for name, value in {**request.args.to_dict(), **changes}.items() if value}
    return f"{request.script_root}{request.path}?{urlencode(args)}".removesuffix("?")
