"""Triage with 100,000 emails waiting for a person, and a bulk run on them."""

import os
import time

from jobs.run_bulk import run_bulk
from ledger.actions import Form, bulk
from ledger.model.states import Reason
from ledger.operations.search import Search, find
from simulator import Fault, Simulator
from tests.benchmarks.lab import DATABASES, RAISED_CAP, Figure, milliseconds
from tests.benchmarks.pages import p95_of_each
from tests.support.rig import ONCALL, Rig
from tests.support.steps import FOR_PEOPLE

UNKNOWN, EXPIRED = 10_000, 90_000
RUNS = {"close": "expired", "request_resend": "unknown"}
RUN_SIZES = (500, 5000)


def measure(lab):
    for database in DATABASES:
        storage = lab.storage(database)
        with Simulator() as sim:
            rig = Rig(sim, storage)
            leave_mail_waiting(rig)
            rig.close()
            with lab.site(**storage) as (site, _):
                client = site.pages(site.serve("web"))
                for path in ("/triage", "/triage/1", "/triage/2", "/triage?queue=expired"):
                    [took] = p95_of_each([client], path)
                    yield Figure(
                        f"{database}: {path}, p95", milliseconds(took), "≤ 100 ms", took <= 0.1
                    )
            rig.configure()
            yield from run_in_bulk(rig, database)
            rig.close()


def leave_mail_waiting(rig):
    rig.configure(cap=RAISED_CAP, policy={"default": {"on_unknown": "lookup"}})
    rig.add_cast()
    for _ in range(UNKNOWN // 100):
        rig.sim.fail_next(Fault.drop())
        rig.submit_many(100)
        rig.send()
        rig.submit()  # a success, which keeps the breaker closed
        rig.send()
    rig.submit_many(EXPIRED, deadline="1m")
    rig.skip("16m")
    rig.work()
    with rig.ledger.database.engine.connect() as connection:
        if connection.dialect.name == "postgresql":  # as autovacuum does within a minute or two
            connection.exec_driver_sql("VACUUM ANALYZE")
            connection.exec_driver_sql("CHECKPOINT")
    os.sync()  # or the first page would be timed against the writing of all this


def run_in_bulk(rig, database):
    for action, state in RUNS.items():
        small, large = (seconds_for_a_run(rig, action, state, count) for count in RUN_SIZES)
        what = f"{database}: {action} on {RUN_SIZES[0]:,} and {RUN_SIZES[1]:,}"
        yield Figure(what, f"{small:.1f} s and {large:.1f} s", "≤ 15×", large <= 15 * small)


def seconds_for_a_run(rig, action, state, count):
    """From its preview to its last email."""
    with rig.ledger.read() as tx:
        waiting = find(tx, Search(next=FOR_PEOPLE, state=state), limit=sum(RUN_SIZES)).operations
    untouched = [op.id for op in waiting if op.reason is not Reason.AWAITING_APPROVAL][:count]
    assert len(untouched) == count
    started = time.perf_counter()
    seq = bulk.select_for(rig.ledger, ONCALL, action, Search(ids=tuple(untouched)))
    with rig.ledger.write() as tx:
        bulk.start(tx, ONCALL, bulk.find_run(tx, seq), Form(note="Measuring"))
    while run_bulk(rig.ledger):
        pass
    return time.perf_counter() - started
