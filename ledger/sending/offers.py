"""The due mail that no pause, send window or cap holds, and that has not been picked yet."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from ledger.core import Transaction
from ledger.limits.allowance import Allowance
from ledger.limits.holds import Holds
from ledger.model import Lane
from ledger.model.states import State
from ledger.sending.batching import Candidate
from ledger.sending.queue import Front, Waiting


class Offer(NamedTuple):
    lane: Lane  # with the provider that would send it
    own_provider: str
    mail: Candidate


class Offers:
    def __init__(self, tx: Transaction, holds: Holds) -> None:
        self._tx, self._holds = tx, holds
        self._allowance = Allowance(tx, holds)
        self._fronts: dict[Waiting, Iterable[Candidate]] = {}
        self._taken: set[int] = set()
        self._replayed: set[int | None] = set()  # envelopes

    def of(self, lanes: Iterable[Waiting], slot: datetime) -> Iterator[Offer]:
        """What could leave at `slot`, in the order of the lanes."""
        for waiting in lanes:
            lane = waiting.sent_as
            for mail in self._front(waiting):
                if (
                    mail.seq not in self._taken
                    and mail.give_up_at > slot
                    and self._fits(lane, mail)
                ):
                    yield Offer(lane, waiting.lane.provider, mail)

    def take(self, offer: Offer) -> None:
        self._taken.add(offer.mail.seq)
        self._allowance.draw(offer.lane, offer.mail.recipient_count)
        if offer.lane.state is State.UNKNOWN:
            self._replayed.add(offer.mail.envelope_seq)  # the other members go with it

    def _front(self, waiting: Waiting) -> Iterable[Candidate]:
        if waiting not in self._fronts:
            held = self._holds.on_lane(waiting.sent_as)
            self._fronts[waiting] = () if held else Front(self._tx, waiting)
        return self._fronts[waiting]

    def _fits(self, lane: Lane, mail: Candidate) -> bool:
        if lane.state is not State.UNKNOWN:
            return self._allowance.covers(lane, mail.recipient_count)
        return not (mail.envelope_seq in self._replayed or self._holds.on_replay(mail.envelope_seq))
