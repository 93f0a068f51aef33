"""Erasing one person, who has an email and a note."""

import time
from contextlib import contextmanager

from ledger.access.audit import COMMAND_LINE, audit
from ledger.core import Ledger
from ledger.privacy.erasure import erase_recipient
from ledger.settings import Settings
from tests.benchmarks.lab import Figure, milliseconds


def of_one_person(what, storage):
    took, held = erase(storage, "c0@to.test")
    value = f"{took:.1f} s, {milliseconds(held)} under the lock"
    return Figure(what, value, "≤ 500 ms held", held <= 0.5)


def erase(storage, address):
    """Seconds in all, and under the writers' lock."""
    with Ledger(Settings(**storage)) as ledger:
        with ledger.write() as tx:
            audit(tx, COMMAND_LINE, "note", "a call", f"From {address}")
        turns, write = [], ledger.write

        @contextmanager
        def timed_write():
            began = time.perf_counter()
            with write() as tx:
                yield tx
            turns.append(time.perf_counter() - began)

        ledger.write, started = timed_write, time.perf_counter()
        assert erase_recipient(ledger, COMMAND_LINE, address) == 1
        return time.perf_counter() - started, sum(turns)
