"""Single-email intake at 8 connections, beside a bare Flask route doing one durable insert."""

import itertools
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from tests.benchmarks import bare_route
from tests.benchmarks.lab import TWO_KB, Figure, milliseconds, percentile
from tests.support.processes import Process, clean_environment
from tests.support.rig import email

CONNECTIONS = 8
ROUNDS, SECONDS = 3, 4

serial = itertools.count()


def measure(lab):
    bare = Process([sys.executable, bare_route.__file__], lab.new_folder(), clean_environment())
    try:
        with lab.site() as (site, _):
            key, urls = site.create_key(), (bare.url, site.serve("web").url)
            rounds = [[load(url, key) for url in urls] for _ in range(1 + ROUNDS)][1:]
    finally:
        bare.destroy()
    (bare_rate, bare_p99), (rate, p99) = (summarise(times) for times in zip(*rounds, strict=True))
    ratio = rate / bare_rate
    yield Figure("The bare route", f"{bare_rate:.0f}/s, p99 {milliseconds(bare_p99)}")
    yield Figure("Intake on SQLite", f"{rate:.0f}/s, {ratio:.2f}×", "≥ 0.6×", ratio >= 0.6)
    yield Figure("  its p99", milliseconds(p99), "below the bare route's", p99 < bare_p99)

    for command, database in (("serve", "SQLite"), ("web", "PostgreSQL")):
        with lab.site(database) as (site, _):
            key, url = site.create_key(), site.serve(command).url
            rate, p99 = summarise([load(url, key) for _ in range(1 + ROUNDS)][1:])
        what = f"Intake on {database}" + (
            ", while it is all being sent" if command == "serve" else ""
        )
        yield Figure(what, f"{rate:.0f}/s, p99 {milliseconds(p99)}")


def summarise(rounds):
    times = list(itertools.chain(*rounds))
    return len(times) / (SECONDS * len(rounds)), percentile(times, 99)


def load(url, key):
    """The time that each request took, when every connection sends as fast as it can."""
    stop_at = time.monotonic() + SECONDS

    def send_until_stopped(_):
        connection, times = HTTPConnection(url.removeprefix("http://"), timeout=60), []
        while (started := time.monotonic()) < stop_at:
            number = next(serial)
            headers = {"Authorization": f"Bearer {key}", "Idempotency-Key": f"order-{number}"}
            body = json.dumps(email(to=f"c{number}@to.test", text=TWO_KB)).encode()
            connection.request("POST", "/emails", body, headers)
            reply = connection.getresponse()
            assert (reply.status, b'"id"' in reply.read()) == (200, True)
            times.append(time.monotonic() - started)
        connection.close()
        return times

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return list(itertools.chain(*pool.map(send_until_stopped, range(CONNECTIONS))))
