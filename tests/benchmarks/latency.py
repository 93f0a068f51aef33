"""From the app's request to the provider: when idle, and for urgent mail behind a backlog."""

import random
import time

from tests.benchmarks.lab import Figure, milliseconds, percentile, queue_up
from tests.support.processes import wait_until
from tests.support.rig import email

BACKLOG = 100_000
PRIORITIES = {"reset": {"priority": "urgent"}, "digest": {"priority": "bulk"}}


def measure(lab):
    with lab.site() as (site, sim):
        p50 = percentile(delays(site, sim, count=60), 50)
    yield Figure("Intake to provider when idle, p50", milliseconds(p50), "≤ 150 ms", p50 <= 0.15)

    with lab.site(policy=PRIORITIES) as (site, sim):
        queue_up(site, BACKLOG, category="digest")
        p99 = percentile(delays(site, sim, count=120), 99)
        assert sim.accepted() < BACKLOG, "the backlog ran out before the measurement ended"
    yield Figure(f"Urgent mail behind {BACKLOG:,} bulk, p99", milliseconds(p99), "≤ 1 s", p99 <= 1)


def delays(site, sim, *, count):
    api, sent_at, pauses = site.api(site.serve()), {}, random.Random(1)
    time.sleep(2)
    for number in range(count):
        sent_at[f"Probe {number}"] = time.time()
        api.post("/emails", json=email(category="reset", subject=f"Probe {number}"))
        time.sleep(pauses.uniform(0.3, 0.7))
    time.sleep(2)

    def arrivals():
        probes = [mail for mail in sim.summary()["inbox"] if mail["subject"] in sent_at]
        return probes if len(probes) == count else None

    return [mail["arrived"] - sent_at[mail["subject"]] for mail in wait_until(arrivals)]
