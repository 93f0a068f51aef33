"""Everything goes wrong at once, on several nodes that share one PostgreSQL."""

import itertools
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import func, select

from ledger.errors import UnavailableError
from ledger.formats.wire import OPERATION_TAG
from ledger.model import Attempt, Headcount, Operation
from simulator import Fault, Simulator
from tests.benchmarks.lab import RAISED_CAP, TWO_KB, Figure, without_logs
from tests.support.processes import Site, wait_until
from tests.support.rig import assert_totals_match_a_recount, email

FAULTS = {
    Fault.accept_then_drop(): 0.03,
    Fault.accept_then_500(): 0.03,
    Fault.html(): 0.03,
    Fault.accept_then_hang(): 0.005,
    Fault.refuse(429, "rate_limit_exceeded"): 0.005,
}


class Result(NamedTuple):
    duplicates: int
    lost: int  # acknowledged, and now neither truly sent nor waiting for a person
    completed: int
    kills: int
    lapsed_claims: int


def measure(lab):
    emails = 100_000
    with without_logs():
        result = soak(lab.new_folder(), lab.cluster, emails=emails)
    share = result.completed / emails
    yield Figure(
        "Workers killed, and claims that lapsed", f"{result.kills}, {result.lapsed_claims}"
    )
    yield Figure(f"Duplicates among {emails:,}", str(result.duplicates), "0", not result.duplicates)
    yield Figure("Lost", str(result.lost), "0", not result.lost)
    yield Figure("Completed with no person involved", f"{share:.2%}", "≥ 99%", share >= 0.99)


def soak(folder, cluster, *, emails, **resend_settings):
    """Raises if the totals differ from a recount."""
    storage = {"database_url": cluster.create_database()}
    with (
        Simulator(latency=0.05) as sim,
        Site(folder, sim, **storage, cap=RAISED_CAP, resend=resend_settings) as site,
        ThreadPoolExecutor(1) as pool,
    ):
        sim.fail_randomly(FAULTS)
        apis = [site.api(site.serve("web")) for _ in range(2)]
        submitting = pool.submit(submit_all, apis, emails)
        frozen = freeze_a_worker_in_mid_request(site, sim)
        workers, kills = [site.start("worker") for _ in range(2)], 0
        give_up_at = time.monotonic() + 60 + emails / 100
        while len(sim.inbox) < emails * 0.9 and time.monotonic() < give_up_at:
            time.sleep(3)
            workers.pop(0).destroy()
            workers.append(site.start("worker"))
            kills += 1
            if kills == 1 + emails // 10_000:
                cluster.crash()
                cluster.start()
            if lapsed_claims(site):
                frozen.send_signal(signal.SIGCONT)
        wait_until(lambda: lapsed_claims(site), "the frozen worker's claim to lapse")
        frozen.send_signal(signal.SIGCONT)
        acknowledged = submitting.result()
        wait_until(lambda: automatic_work(site) == 0, "the backlog to drain", seconds=300)
        assert frozen.running
        assert_totals_match_a_recount(site.ledger)
        return Result(*judge(site, sim, acknowledged), kills, lapsed_claims(site))


def submit_all(apis, emails):
    """As an app would: each request is repeated under its key until one node answers."""
    ids, nodes = [], itertools.cycle(apis)
    for start in range(0, emails, 100):
        batch = [numbered_email(start + n) for n in range(100)]
        stored = wait_until(partial(try_next_node, nodes, batch, key=f"batch-{start}"))
        ids += [item["id"] for item in stored]
    return ids


def numbered_email(n):
    """Neighbours differ in sender and category, so that nearly every envelope is mixed."""
    sender = f"shop{n % 50}@{'backup' if n % 3 else 'acme'}.test"
    return email(to=f"c{n}@to.test", text=TWO_KB, sender=sender, category=f"kind-{n % 7}")


def try_next_node(nodes, batch, *, key):
    reply = next(nodes).post("/emails/batch", json=batch, headers={"Idempotency-Key": key})
    assert reply.status_code in (200, 503)
    return reply.json().get("data")


def freeze_a_worker_in_mid_request(site, sim):
    requested, stopped = threading.Event(), threading.Event()
    sim.fail_when(lambda request: requested.set() or (stopped.wait(5) and None))
    worker = site.start("worker")
    assert requested.wait(60)
    worker.send_signal(signal.SIGSTOP)
    stopped.set()
    sim.fail_when(None)
    return worker


def lapsed_claims(site):
    with suppress(UnavailableError), site.ledger.read() as tx:
        return tx.connection.scalar(select(func.count()).where(Attempt.error == "claim_lapsed"))


def automatic_work(site):
    with site.ledger.read() as tx:
        return tx.connection.scalar(select(func.sum(Headcount.value)).filter_by(next="automatic"))


def judge(site, sim, acknowledged):
    recipients = Counter(mail.to[0] for mail in sim.inbox)
    receipts = {mail.tags[OPERATION_TAG]: mail.id for mail in sim.inbox}
    with site.ledger.read() as tx:
        rows = tx.connection.execute(select(Operation.id, Operation.receipt, Operation.owner)).all()
    completed = {id for id, receipt, _ in rows if receipt and receipt == receipts.get(id)}
    owned = {id for id, _, owner in rows if owner}
    lost = set(acknowledged) - completed - owned
    return recipients.total() - len(recipients), len(lost), len(completed)
