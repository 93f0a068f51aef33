"""The queues of work for people. Each is a search that anyone could type."""

from dataclasses import dataclass

from dashboard.parsing.searches import search_of_ours
from ledger.core import Transaction
from ledger.reports.headcounts import count_matches


@dataclass(frozen=True)
class Queue:
    name: str
    label: str
    icon: str
    query: str
    count: int


_QUEUES = (
    ("unknown", "Unknown", "unknown", "state:unknown trial:no"),
    ("failed", "Accepted, then failed", "bad", "state:completed copy:no trial:no"),
    ("rejected", "Rejected", "rejected", "state:rejected trial:no"),
    ("expired", "Expired", "expired", "state:expired trial:no"),
    ("unattempted", "Never reached", "unattempted", "state:unattempted trial:no"),
    ("approval", "Awaiting approval", "person", "reason:awaiting_approval"),
    ("trial", "Trial mail", "info", "trial:yes"),
)
_HIDDEN_WHEN_EMPTY = ("unattempted", "trial")


def queues(tx: Transaction, *, including: str | None = None) -> list[Queue]:
    found = []
    for name, label, icon, terms in _QUEUES:
        query = f"next:person {terms}"
        count = count_matches(tx, search_of_ours(query, tx.settings.timezone)) or 0
        if count or name == including or name not in _HIDDEN_WHEN_EMPTY:
            found.append(Queue(name, label, icon, query, count))
    return found
