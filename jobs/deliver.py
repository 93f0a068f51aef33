"""Delivers notices and events. Each endpoint has its own duty, so a dead one delays no other."""

import httpx

from ledger.core import Ledger
from ledger.notifications.posting import Endpoint, deliver_round


class Courier:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = httpx.Client(headers={"user-agent": "sendledger"})

    def __call__(self, ledger: Ledger) -> bool:
        return deliver_round(ledger, self._client, self._endpoint)
