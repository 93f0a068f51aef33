"""CSV downloads from a web process, at 10,000 and at 100,000 operations."""

import os
import time

from tests.benchmarks import history
from tests.benchmarks.lab import DATABASES, Figure

PATHS = (
    "/operations.csv",
    "/operations.csv?q=app:shop",
    "/operations.csv?q=order",
    "/operations.csv?q=delivery:bounced",
    "/spend.csv?days=3660",
    "/warnings.csv",
    "/audit.csv",
)


def measure(lab):
    for database in DATABASES:
        smaller = lab.storage(database)
        history.play_a_month(smaller)
        larger = lab.copy_of(smaller)
        history.multiply(larger, have=1, want=10)
        os.sync()  # or the first download competes with the writing of the copies
        with lab.site(**smaller) as (small, _), lab.site(**larger) as (large, _):
            clients = [site.pages(site.serve("web")) for site in (small, large)]
            for path in PATHS:
                yield growth(f"{database}: {path}", *clients, path)


def growth(name, small, large, path):
    """The small one goes before and after, so that a busy minute costs both sizes alike."""
    (before, _), (took, rows), (after, _) = (download(c, path) for c in (small, large, small))
    tenth = (before + after) / 2
    return Figure(
        name, f"{tenth:.2f} s and {took:.2f} s, {rows:,} rows", "≤ 15×", took <= 15 * tenth
    )


def download(client, path):
    started = time.perf_counter()
    reply = client.get(path).raise_for_status()
    return time.perf_counter() - started, reply.text.count("\r\n") - 1
