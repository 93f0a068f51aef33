"""Sends what is due."""

import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import structlog

from ledger.core import Ledger
from ledger.sending import workers
from ledger.sending.claims import Claim, claim_next
from ledger.sending.queue import choose
from ledger.sending.transmit import transmit

SENDING_THREADS = 16

log = structlog.get_logger()


def dispatch(ledger: Ledger) -> bool:
    """Send one request, and wait for its outcome. Returns whether there was one to send."""
    claim = claim_next(ledger)
    if claim:
        transmit(ledger, claim)
    return claim is not None


class Dispatcher:
    """The same, as a worker does it: with requests overlapping, and with a heartbeat."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._name = f"{socket.gethostname()}:{os.getpid()}"
        self._started_at = ledger.clock.now()
        self._last_beat_at: datetime | None = None
        self._pool = ThreadPoolExecutor(SENDING_THREADS, thread_name_prefix="send")
        self._free_threads = threading.Semaphore(SENDING_THREADS)
        self._busy = False

    def __call__(self) -> bool:
        """Start one request. Returns whether there was one to start."""
        started = self._start_one()
        self._beat()  # only after a pass that worked, so that a failing loop does not look alive
        return started

    def finish(self) -> None:
        """Wait for the requests in flight, so that a clean stop leaves nothing in doubt."""
        self._pool.shutdown()
        with self._ledger.write() as tx:
            workers.sign_off(tx, self._name)

    def _start_one(self) -> bool:
        if not self._busy:
            with self._ledger.read() as tx:  # an idle worker keeps out of the writers' queue
                if not choose(tx):
                    return False
        # A claim that waited for a thread would miss its slot.
        if not self._free_threads.acquire(blocking=False):
            return False
        claim = None
        try:
            if claim := claim_next(self._ledger):
                self._pool.submit(self._transmit, claim)
        finally:
            self._busy = claim is not None
            if claim is None:
                self._free_threads.release()
        return self._busy

    def _beat(self) -> None:
        now = self._ledger.clock.now()
        if self._last_beat_at is None or abs(now - self._last_beat_at) >= workers.BEAT_EVERY:
            with self._ledger.write() as tx:
                workers.beat(tx, self._name, started_at=self._started_at)
            self._last_beat_at = now

    def _transmit(self, claim: Claim) -> None:
        try:
            transmit(self._ledger, claim)
        except Exception:
            log.exception("outcome_left_to_rescue", attempt=claim.attempt_seq)
        finally:
            self._free_threads.release()
