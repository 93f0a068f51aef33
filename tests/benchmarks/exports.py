"""CSV downloads from a web process, at 10,000 and at 100,000 operations."""

import os
import time

from tests.benchmarks import history
from tests.benchmarks.lab import DATABASES, Figure

SEARCHES = ("", "?q=app:shop", "?q=order", "?q=delivery:bounced")
OTHERS = (
    "/spend.csv?days=3660",
    "/warnings.csv",
    "/audit.csv",
)  # which more mail does not lengthen


def measure(lab):
    for database in DATABASES:
        smaller = lab.storage(database)
        history.play_a_month(smaller)
        larger = lab.copy_of(smaller)
        history.multiply(larger, have=1, want=10)
        history.index_words(smaller), history.index_words(larger)
        os.sync()  # or the first download competes with the writing of the copies
        with lab.site(**smaller) as (small, _), lab.site(**larger) as (large, _):
            clients = [site.pages(site.serve("web")) for site in (small, large)]
            for search in SEARCHES:
                yield growth(database, *clients, f"/operations.csv{search}")
            for path in OTHERS:
                took, rows = download(clients[1], path)
                yield Figure(f"{database}: {path}", f"{took:.2f} s, {rows:,} rows")


def growth(database, small, large, path):
    """The small one goes before and after, so that a busy minute costs both sizes alike."""
    (before, few), (took, rows), (after, _) = (download(c, path) for c in (small, large, small))
    assert rows > 9 * few > 0
    tenth = (before + after) / 2
    value = f"{tenth:.2f} s and {took:.2f} s, {rows:,} rows"
    return Figure(f"{database}: {path}", value, "≤ 15×", took <= 15 * tenth)


def download(client, path):
    started = time.perf_counter()
    reply = client.get(path).raise_for_status()
    return time.perf_counter() - started, reply.text.count("\r\n") - 1
