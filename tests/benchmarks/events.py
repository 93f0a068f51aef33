"""A backlog of events, to a handler that takes 100 ms: python -m tests.benchmarks events"""

import asyncio
import itertools
import time

from aiohttp import web

from ledger.core import Ledger
from ledger.model import Total
from ledger.notifications.events import Draft, forward
from ledger.settings import Settings
from ledger.storage.totals import LOCK_MICROSECONDS
from tests.benchmarks.lab import Figure, cpu_seconds, milliseconds, queue_up
from tests.benchmarks.traffic import traffic_at, until

EVENTS, WARM_UP = 2500, 300
HANDLER_SECONDS = 0.1
TARGET = 200


def measure(lab):
    for what, failing in (("Events to a 100 ms handler", 0), ("The same when a tenth fail", 10)):
        rate, cpu, under_lock = asyncio.run(drain(lab, failing))
        yield Figure(what, f"{rate:.0f} a second", f"≥ {TARGET}", rate >= TARGET)
        yield Figure("  CPU an event", milliseconds(cpu))
        yield Figure("  under the writers' lock", milliseconds(under_lock))


async def drain(lab, failing_one_in):
    posts, taken = itertools.count(1), []

    async def handle(request):
        await request.read()
        await asyncio.sleep(HANDLER_SECONDS)
        if failing_one_in and next(posts) % failing_one_in == 0:
            return web.Response(status=500)
        taken.append(request.headers["svix-id"])
        return web.Response()

    async with traffic_at(lab, handler=handle) as traffic:
        site = traffic.site
        queue_events(site)
        worker = site.start("worker")

        def spent():
            locked = sum(row.value for row in site.rows(Total) if row.name == LOCK_MICROSECONDS)
            return len(taken), time.monotonic(), cpu_seconds([worker.pid]), locked / 1e6

        await until(lambda: len(taken) >= WARM_UP)
        before = spent()
        await until(lambda: len(taken) >= EVENTS * 0.85)
        count, seconds, cpu, locked = (b - a for a, b in zip(before, spent(), strict=True))
        assert len(set(taken)) == len(taken)
        return count / seconds, cpu / count, locked / count


def queue_events(site):
    queue_up(site, 100, scheduled_at="in 1 day")
    with Ledger(Settings(**site.settings)) as ledger, ledger.write() as tx:
        ops = tx.operations(range(1, 101))
        for number in range(EVENTS):
            data = {"to": [f"c{number}@to.test"], "subject": "Your receipt " * 30}
            event = Draft(id=str(number), type="email.opened", at=tx.now, data=data)
            forward(tx, ops[number % 100], event)
