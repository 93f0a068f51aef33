"""CSV downloads from a web process, at 10,000 and at 100,000 operations."""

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
        storage = lab.storage(database)
        history.play_a_month(storage)
        small = download_each(lab, storage, "before")
        history.multiply(storage, have=1, want=10)
        large = download_each(lab, storage, "after")
        for path, (before, _), (after, rows) in zip(PATHS, small, large, strict=True):
            value = f"{before:.2f} s and {after:.2f} s, {rows:,} rows"
            yield Figure(f"{database}: {path}", value, "≤ 15×", after <= 15 * before)


def download_each(lab, storage, user):
    """The seconds that each takes, and its rows."""
    with lab.site(**storage) as (site, _):
        client = site.pages(site.serve("web"), user)
        return [download(client, path) for path in PATHS]


def download(client, path):
    started = time.perf_counter()
    reply = client.get(path).raise_for_status()
    return time.perf_counter() - started, reply.text.count("\r\n") - 1
