"""`sendledger`, with a stopwatch on the writers' lock. It works on any checkout on the path."""

import mmap
import os
import time
from array import array
from contextlib import contextmanager
from functools import cache
from pathlib import Path

FIGURES = ("turns", "seconds", "cpu_seconds")


def time_under_lock(folder):
    """So far, summed over the processes that were started in this folder."""
    each = [array("d", path.read_bytes()) for path in folder.glob("lock-*")]
    return [sum(figures[index] for figures in each) for index in range(len(FIGURES))]


@cache
def _figures_of(pid):
    path = Path(f"lock-{pid}")
    path.write_bytes(bytes(8 * len(FIGURES)))
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("d")


def _timed(write):
    @contextmanager
    def timed_write(*arguments, **options):
        figures = _figures_of(os.getpid())
        with write(*arguments, **options) as connection:
            started, cpu_started = time.perf_counter(), time.thread_time()
            yield connection
        figures[0] += 1
        figures[1] += time.perf_counter() - started
        figures[2] += time.thread_time() - cpu_started

    return timed_write


if __name__ == "__main__":
    from dashboard.cli import main
    from ledger.storage.database import Database

    Database.write = _timed(Database.write)
    main()
