"""Erasing one person, who has an email and a note, at 100,000 and at 1,000,000 operations."""

import time
from contextlib import contextmanager

from ledger.access.audit import COMMAND_LINE, audit
from ledger.core import Ledger
from ledger.privacy.erasure import erase_recipient
from ledger.settings import Settings
from tests.benchmarks.history import multiply, play_a_month
from tests.benchmarks.lab import DATABASES, Figure, milliseconds

SIZES = ((1, 10), (10, 100))  # rows for each of the month's 10,000 emails


def measure(lab):
    for database in DATABASES:
        storage = lab.storage(database)
        play_a_month(storage)
        for number, (have, want) in enumerate(SIZES):
            multiply(storage, have=have, want=want)
            took, held = erase(storage, f"c{number}@to.test")
            value = f"{took:.1f} s, of which {milliseconds(held)} hold up writers"
            yield Figure(f"{database}: at {want * 10_000:,}", value, "≤ 500 ms held", held <= 0.5)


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
