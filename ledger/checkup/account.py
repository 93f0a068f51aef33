"""One provider's account, as the checks reach it: patiently, since workers share its rate."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ledger.core import Ledger
from ledger.lookups.reads import paced_read
from ledger.providers.interface import Outcome, Provider, Reader, ReadError, Reply, Request

RETRIES_WHILE_THROTTLED = 2
PAUSE_SECONDS = 1

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class ExaminedAccount:
    name: str
    provider: Provider
    ledger: Ledger | None  # None when the database cannot be used

    def send(self, request: Request) -> Reply:
        for _ in range(RETRIES_WHILE_THROTTLED):
            if (reply := self.provider.send(request)).outcome is not Outcome.THROTTLED:
                return reply
            time.sleep(PAUSE_SECONDS)
        return self.provider.send(request)

    def read(self, ask: Callable[[Reader], Answer]) -> Answer:
        for _ in range(RETRIES_WHILE_THROTTLED):
            try:
                return self._read(ask)
            except ReadError as error:
                if error.retry_after is None:
                    raise
            time.sleep(PAUSE_SECONDS)
        return self._read(ask)

    def _read(self, ask: Callable[[Reader], Answer]) -> Answer:
        if self.ledger:
            return paced_read(self.ledger, self.name, ask)
        assert self.provider.reader
        return ask(self.provider.reader)
