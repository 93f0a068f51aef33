"""How many requests may be open to a provider at once, over all workers."""

from collections.abc import Container

from sqlalchemy import bindparam, select

from ledger.core import Transaction
from ledger.limits.pacing import rate_limit
from ledger.model import Attempt

# When sends hang, every request in flight becomes an unknown before the first one fails.
FEWEST_PLACES = 8
SECONDS_OF_REQUESTS = 0.8
MOST_BYTES = 64_000_000  # bounds a worker's memory
URGENT_ROOM = 1.5  # urgent mail may go this far past either bound, so slow replies never stop it

_OPEN = select(Attempt.seq, Attempt.size).where(
    Attempt.outcome.is_(None),
    Attempt.provider == bindparam("provider"),
    Attempt.times_out_at > bindparam("now"),
)


class InFlight:
    def __init__(self, tx: Transaction, provider: str, ended: Container[int]) -> None:
        """`ended` are the attempts that this turn closes, which it may not have written yet."""
        stored = tx.tuples(_OPEN, provider=provider, now=tx.now)
        self._sizes = [size for seq, size in stored if seq not in ended]
        self._places = max(FEWEST_PLACES, rate_limit(tx, provider) * SECONDS_OF_REQUESTS)
        self._failing = len(tx.account(provider).failing)  # each may be the start of an outage

    @property
    def empty(self) -> bool:
        return not self._sizes

    def has_place(self, *, urgent: bool) -> bool:
        room = URGENT_ROOM if urgent else 1
        return (
            len(self._sizes) + self._failing < self._places * room
            and sum(self._sizes) < MOST_BYTES * room
        )

    def add(self, size: int) -> None:
        self._sizes.append(size)
