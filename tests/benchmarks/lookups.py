"""A lookup of 200 and of 2,000 unknowns, half of which the provider has, amid other mail.

The clock is moved by hand, so the provider's rate limit is reckoned rather than sat out.
"""

import time

from jobs.look_up import look_up
from simulator import Fault, Simulator
from tests.benchmarks.lab import DATABASES, RAISED_CAP, Figure
from tests.support.rig import Rig

SIZES = (200, 2000)
BATCH = 50


def measure(lab):
    for database in DATABASES:
        costs = []
        for unknowns in SIZES:
            paced, work = look_for(lab.storage(database), unknowns)
            costs.append(work)
            value = f"{work:.1f} s of work, {paced:.0f} s when paced"
            yield Figure(f"{database}: {unknowns:,} unknowns", value)
        ratio = costs[1] / costs[0]
        yield Figure("  work, beside the smaller's", f"{ratio:.1f}×", "≤ 15×", ratio <= 15)


def look_for(storage, unknowns):
    """Seconds by the ledger's clock, and real ones."""
    with Simulator() as sim:
        rig = Rig(sim, storage)
        rig.configure(cap=RAISED_CAP, policy={"default": {"on_unknown": "lookup"}})
        for fault in (Fault.drop, Fault.accept_then_drop) * (unknowns // BATCH // 2):
            sim.fail_next(fault())
            for _ in range(2):  # the second is accepted, which keeps the breaker closed
                rig.submit_many(BATCH)
                rig.send()
        rig.skip("16m")
        started, work_started = rig.clock.now(), time.perf_counter()
        while look_up(rig.ledger):
            pass
        cost = (rig.clock.now() - started).total_seconds(), time.perf_counter() - work_started
        assert rig.total("lookups.found") == rig.total("lookups.absent") == unknowns / 2
        rig.close()
        return cost
