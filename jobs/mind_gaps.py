"""While a worker was away, the clock may have been set back, or the database rolled back."""

import threading
from datetime import datetime

from jobs.duties import Pass
from ledger.core import Ledger
from ledger.errors import UnavailableError
from ledger.lookups.provider_clock import check_against_providers
from ledger.restoring.snapshots import pause_if_behind
from ledger.running.workers import PRESUMED_DEAD_AFTER


class GapWatch:
    """After a start, an outage or a freeze, no duty sends or expires mail before a check."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._lock = threading.Lock()
        self._in_touch_at: datetime | None = None

    def allow(self, make_pass: Pass) -> bool:
        now = self._ledger.clock.now
        with self._lock:
            if self._in_touch_at is None or now() - self._in_touch_at > PRESUMED_DEAD_AFTER:
                check_against_providers(self._ledger)
                pause_if_behind(self._ledger)
            self._in_touch_at = now()
        try:
            return make_pass(self._ledger)
        except UnavailableError:
            with self._lock:
                self._in_touch_at = None
            raise
