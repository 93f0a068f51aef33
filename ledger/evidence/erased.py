"""A recipient who was erased is owed nothing, but may still have the email.

So the trail keeps their result, without their address, for the answer that an app is given.
"""

from collections import defaultdict

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.facts import Copy
from ledger.model import Entry
from ledger.model.states import Event
from ledger.providers.interface import Delivery

THEIR_RESULT = "their_result"

_ERASURES = select(Entry.operation_seq, Entry.seq, Entry.facts).where(
    Entry.event == Event.REDACTED, Entry.facts.is_not(None)
)


def with_the_erased(tx: Transaction, chains: dict[int, list[Copy]]) -> dict[int, list[Copy]]:
    """Puts them back among each copy's recipients, under made-up names."""
    if not chains:
        return {}
    seqs = {copy.seq for chain in chains.values() for copy in chain}
    erased: defaultdict[int, dict[str, Delivery | None]] = defaultdict(dict)
    for seq, line, facts in tx.connection.execute(_ERASURES.where(Entry.operation_seq.in_(seqs))):
        result = facts and facts[THEIR_RESULT]
        erased[seq][f"erased {line}"] = Delivery(result) if result else None
    return {
        seq: [copy._replace(recipients={**copy.recipients, **erased[copy.seq]}) for copy in chain]
        for seq, chain in chains.items()
    }
