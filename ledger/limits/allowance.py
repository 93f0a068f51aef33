"""Counts mail against the caps as it is picked, since several lanes may draw on one cap."""

from collections import Counter
from typing import NamedTuple

from ledger.core import Transaction
from ledger.limits.holds import Holds
from ledger.model import Lane
from ledger.model.states import State


class _Share(NamedTuple):
    """What one lane may use of one cap, in the cap's unit."""

    cap_key: str
    left: int
    per_recipient: int


class Allowance:
    def __init__(self, tx: Transaction, holds: Holds) -> None:
        self._tx, self._holds = tx, holds
        self._shares: dict[Lane, list[_Share]] = {}
        self._drawn: Counter[str] = Counter()

    def covers(self, lane: Lane, recipients: int) -> bool:
        return all(
            self._drawn[share.cap_key] + recipients * share.per_recipient <= share.left
            for share in self._shares_of(lane)
        )

    def draw(self, lane: Lane, recipients: int) -> None:
        for share in self._shares_of(lane):
            self._drawn[share.cap_key] += recipients * share.per_recipient

    def _shares_of(self, lane: Lane) -> list[_Share]:
        if lane.state is State.UNKNOWN:  # a replay's spend is already booked
            return []
        if lane not in self._shares:
            priority = self._tx.settings.policy_for(lane.category).priority
            each = {"emails": 1, "cost": self._tx.provider(lane.provider).abilities.price}
            self._shares[lane] = [
                _Share(cap.key, self._holds.standing(cap).room(priority, price=1), each[cap.unit])
                for cap in self._tx.settings.cap
                if cap.covers(lane.app, lane.category) and each[cap.unit]
            ]
        return self._shares[lane]
