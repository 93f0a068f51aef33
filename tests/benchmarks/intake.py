"""Single-email intake at 8 connections, beside a bare Flask route doing one durable insert."""

import asyncio
import sys
from typing import NamedTuple

from tests.benchmarks import bare_route
from tests.benchmarks.lab import Figure, cpu_seconds, milliseconds, percentile
from tests.benchmarks.traffic import THIS_CHECKOUT, repeat, traffic_at

CONNECTIONS = 8
SECONDS = 8


class Load(NamedTuple):
    rate: float
    p99: float
    cpu: float  # of the product's processes, for one request

    def __str__(self):
        return f"{self.rate:.0f}/s, p99 {milliseconds(self.p99)}, CPU {milliseconds(self.cpu)}"


def measure(lab):
    bare, ours = asyncio.run(bare_load(lab)), asyncio.run(intake(lab))
    yield Figure("The bare route", str(bare))
    yield Figure("Intake on SQLite", str(ours), "p99 below the bare's", ours.p99 < bare.p99)
    if lab.against:
        other = asyncio.run(intake(lab, checkout=lab.against))
        yield Figure(f"The same with {lab.against.name}", str(other))
        yield Figure("  rate, beside that checkout's", f"{ours.rate / other.rate:.2f}×")
    sending = asyncio.run(intake(lab, "serve"))
    yield Figure("Intake on SQLite, while it is all being sent", str(sending))
    on_postgres = asyncio.run(intake(lab, database="PostgreSQL"))
    yield Figure("Intake on PostgreSQL", str(on_postgres))


async def intake(lab, command="web", *, database="SQLite", checkout=THIS_CHECKOUT):
    async with traffic_at(lab, checkout=checkout, **lab.storage(database)) as traffic:
        traffic.start(command)
        return await load(traffic)


async def bare_load(lab):
    async with traffic_at(lab) as traffic:
        traffic.site.command = (sys.executable, "-P", bare_route.__file__)
        traffic.server = traffic.site.start()
        return await load(traffic)


async def load(traffic):
    await repeat(traffic.send, connections=CONNECTIONS, seconds=1)
    pids = [traffic.server.pid, *traffic.server.children]
    before = cpu_seconds(pids)
    times = await repeat(traffic.send, connections=CONNECTIONS, seconds=SECONDS)
    cpu = (cpu_seconds(pids) - before) / len(times)
    return Load(len(times) / SECONDS, percentile(times, 99), cpu)
