"""An email's whole life: a request of its own, its send, three webhooks and three events.

For a short run while tuning: python -m tests.benchmarks.whole_life --emails 500
"""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from tests.benchmarks.intake import bare_load
from tests.benchmarks.lab import Figure, Lab, cpu_seconds, milliseconds
from tests.benchmarks.timed import time_under_lock
from tests.benchmarks.traffic import THIS_CHECKOUT, WEBHOOKS_OF_AN_EMAIL, traffic_at, until

EMAILS, WARM_UP, ROUNDS = 4000, 50, 5
APP_CONNECTIONS, WEBHOOK_CONNECTIONS = 8, 16
BARE_REQUESTS = 7  # what an email's life may cost, in requests to the bare route


class Cost(NamedTuple):
    """Of one email, in seconds but for the turns."""

    elapsed: float
    worker_cpu: float
    web_cpu: float
    turns: float
    under_lock: float
    cpu_under_lock: float

    @property
    def cpu(self):
        return self.worker_cpu + self.web_cpu


def measure(lab):
    """A shared machine has slow spells, so the sides take turns and each gives its median."""
    ours, bares, others = [], [], []
    for _ in range(ROUNDS):
        ours.append(asyncio.run(cost_of_a_life(lab, THIS_CHECKOUT, EMAILS)))
        bares.append(asyncio.run(bare_load(lab)).cpu)
        if lab.against:
            others.append(asyncio.run(cost_of_a_life(lab, lab.against, EMAILS // 4)))
    cost = median_of(ours)
    yield from describe(cost)
    held = sorted(each.under_lock for each in ours)
    yield Figure(f"    in {ROUNDS} rounds", f"{milliseconds(held[0])} to {milliseconds(held[-1])}")
    # Of all the rounds: one side's median can fall in a slow spell, and the other's in a quick one.
    ratio = mean(each.cpu for each in ours) / mean(bares)
    what = f"  its CPU, in bare requests of {milliseconds(mean(bares))}"
    yield Figure(what, f"{ratio:.1f}", f"≤ {BARE_REQUESTS}", ratio <= BARE_REQUESTS)
    on_postgres = asyncio.run(cost_of_a_life(lab, THIS_CHECKOUT, EMAILS, "PostgreSQL"))
    yield from without_targets("The same on PostgreSQL", on_postgres)
    if others:
        other = median_of(others)
        yield from without_targets(f"The same with {lab.against.name}", other)
        yield Figure("CPU, beside that checkout's", f"{cost.cpu / other.cpu:.3f}×")
        yield Figure("Rate, beside that checkout's", f"{other.elapsed / cost.elapsed:.1f}×")


def median_of(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def without_targets(what, cost):
    return (Figure(figure.what, figure.value) for figure in describe(cost, what))


def describe(cost, what="Whole life"):
    yield Figure(what, f"{1 / cost.elapsed:.0f} emails/s")
    shares = f"web {milliseconds(cost.web_cpu)}, worker {milliseconds(cost.worker_cpu)}"
    yield Figure("  CPU an email", f"{milliseconds(cost.cpu)}: {shares}")
    held = f"{milliseconds(cost.under_lock)} (CPU {milliseconds(cost.cpu_under_lock)})"
    yield Figure(
        "  under the writers' lock",
        f"{held}, {cost.turns:.2f} turns",
        "≤ 1 ms",
        cost.under_lock <= 0.001,
    )


async def cost_of_a_life(lab, checkout, emails, database="SQLite"):
    async with traffic_at(lab, checkout=checkout, **lab.storage(database)) as traffic:
        traffic.start("serve")
        await live(traffic, WARM_UP)
        worker, web = [traffic.server.pid], traffic.server.children

        def spent():
            lock = time_under_lock(traffic.site.folder)
            return time.monotonic(), cpu_seconds(worker), cpu_seconds(web), *lock

        before = spent()
        await live(traffic, emails)
        cost = Cost(*((end - start) / emails for start, end in zip(before, spent(), strict=True)))
        assert len(traffic.sim.inbox) == WARM_UP + emails
        return cost


async def live(traffic, emails):
    """Returns once the handler has had every event."""
    inbox = traffic.sim.inbox
    to_send = iter(range(emails))
    to_report = iter(range(len(inbox), len(inbox) + emails))
    events = traffic.events + emails * len(WEBHOOKS_OF_AN_EMAIL)

    async def app():
        for _ in to_send:
            await traffic.send()

    async def resend():
        for index in to_report:
            await until(lambda index=index: len(inbox) > index)
            await asyncio.sleep(inbox[index].arrived + 2 * traffic.sim.latency - time.time())
            for kind in WEBHOOKS_OF_AN_EMAIL:
                await traffic.report(inbox[index], kind)

    await asyncio.gather(
        *(app() for _ in range(APP_CONNECTIONS)), *(resend() for _ in range(WEBHOOK_CONNECTIONS))
    )
    await until(lambda: traffic.events >= events)


@click.command()
@click.option("--emails", default=500)
@click.option("--checkout", type=click.Path(exists=True, resolve_path=True), default=THIS_CHECKOUT)
def main(emails, checkout):
    with tempfile.TemporaryDirectory() as folder:
        cost = asyncio.run(cost_of_a_life(Lab(Path(folder), cluster=None), checkout, emails))
    for figure in describe(cost):
        click.echo(f"{figure.what:<30}{figure.value}")


if __name__ == "__main__":
    main()
