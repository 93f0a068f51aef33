"""Intake when it is not alone: during a flood of webhooks, and with PostgreSQL 2 ms away."""

import asyncio
import itertools
import time

from tests.benchmarks.intake import CONNECTIONS, load
from tests.benchmarks.lab import Figure, milliseconds, percentile
from tests.benchmarks.traffic import repeat, traffic_at, until
from tests.support.link import Link

FLOOD_CONNECTIONS, FLOOD_SECONDS = 64, 20
REPORTED_EMAILS = 500
ROUND_TRIP_SECONDS = 0.002


def measure(lab):
    webhooks, p95, p99 = asyncio.run(during_a_flood(lab))
    yield Figure(f"Webhooks from {FLOOD_CONNECTIONS} connections", f"{webhooks:.0f}/s")
    yield Figure("  intake meanwhile, p95", milliseconds(p95), "≤ 100 ms", p95 <= 0.1)
    yield Figure("  urgent mail to the provider, p99", milliseconds(p99), "≤ 1 s", p99 <= 1)

    emails, webhooks = asyncio.run(with_postgres_away(lab))
    yield Figure("PostgreSQL 2 ms away: intake", str(emails), "≥ 300/s", emails.rate >= 300)
    what = f"  webhooks, at {CONNECTIONS} connections"
    yield Figure(what, f"{webhooks:.0f}/s", "≥ 300/s", webhooks >= 300)


async def during_a_flood(lab):
    async with traffic_at(lab, policy={"reset": {"priority": "urgent"}}) as traffic:
        traffic.start("serve")
        report = await something_to_report(traffic)
        flood = asyncio.create_task(
            repeat(report, connections=FLOOD_CONNECTIONS, seconds=FLOOD_SECONDS)
        )
        sent_at, waits = {}, []
        while not flood.done():
            subject = f"Probe {len(sent_at)}"
            sent_at[subject] = time.time()
            await traffic.send(category="reset", subject=subject)
            waits.append(time.time() - sent_at[subject])
            await asyncio.sleep(0.13)
        await until(lambda: len(traffic.sim.inbox) == REPORTED_EMAILS + len(sent_at))
        probes = traffic.sim.inbox[REPORTED_EMAILS:]
        delays = [mail.arrived - sent_at[mail.subject] for mail in probes]
        return len(flood.result()) / FLOOD_SECONDS, percentile(waits, 95), percentile(delays, 99)


async def with_postgres_away(lab, seconds=8):
    near = lab.cluster.create_database()
    with Link(lab.cluster.port, round_trip_seconds=ROUND_TRIP_SECONDS) as link:
        url = near.replace(f":{lab.cluster.port}/", f":{link.port}/")
        async with traffic_at(lab, database_url=url) as traffic:
            traffic.start("web")
            worker = traffic.site.start("worker")
            report = await something_to_report(traffic)
            await asyncio.to_thread(worker.stop)
            webhooks = await repeat(report, connections=CONNECTIONS, seconds=seconds)
            return await load(traffic), len(webhooks) / seconds


async def something_to_report(traffic):
    """Sends some mail, and returns a function that posts a new webhook about the next of it."""
    for _ in range(REPORTED_EMAILS // 10):
        await asyncio.gather(*(traffic.send() for _ in range(10)))
    await until(lambda: len(traffic.sim.inbox) == REPORTED_EMAILS)
    kinds = itertools.chain(["email.sent", "email.delivered"], itertools.repeat("email.opened"))
    sent = traffic.sim.inbox.copy()
    news = ((mail, kind) for kind in kinds for mail in sent)
    return lambda: traffic.report(*next(news))
