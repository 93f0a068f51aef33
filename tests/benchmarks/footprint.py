"""Memory and idle processor time of `serve`, summed over its processes. Linux only."""

import base64
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from tests.benchmarks.lab import Figure, cpu_seconds, queue_up
from tests.support.processes import wait_until
from tests.support.rig import email

MB = 2**20
LARGE = 40 * MB - 1024


def measure(lab):
    small, large = (memory_while_draining(lab, backlog) for backlog in (10_000, 100_000))
    yield Figure("Memory, backlog of 10,000", f"{small / MB:.0f} MB", "≤ 300 MB", small <= 300 * MB)
    value = f"{large / MB:.0f} MB, {large / small:.2f}×"
    yield Figure("Memory, backlog of 100,000", value, "no more (±5%)", large <= small * 1.05)

    peak = memory_under_large_requests(lab)
    yield Figure(
        "Sixteen 63 MB requests at once", f"{peak / MB:.0f} MB", "≤ 768 MB", peak <= 768 * MB
    )

    with lab.site() as (site, sim):
        server = site.serve()
        api, pids = site.api(server), [server.pid, *server.children]

        def send(**fields):
            before = sim.accepted()
            api.post("/emails", json=email(**fields)).raise_for_status()
            wait_until(lambda: sim.accepted() > before and set(site.states()) == {"completed"})

        send()
        share = idle_share(pids)
        yield Figure("Idle", f"{share:.1%} of a core", "≤ 2%", share <= 0.02)

        before, attachment = resident(pids), {"filename": "a.bin", "content": "A" * LARGE}
        times = (peak_during(pids, lambda: send(attachments=[attachment])) - before) / LARGE
        yield Figure(
            "A 40 MB email adds, at its peak", f"{times:.1f}× its size", "≤ 6×", times <= 6
        )


def memory_under_large_requests(lab, requests=16):
    """Each is a batch of two emails, 63 MB in all, that compress no better than a real file."""
    batch = [email(text=base64.b64encode(os.urandom(47 * MB // 2)).decode()) for _ in range(2)]
    body = json.dumps(batch).encode()
    with lab.site() as (site, _), ThreadPoolExecutor(requests) as pool:
        server = site.serve()
        api = site.api(server)
        sends = [pool.submit(api.post, "/emails/batch", content=body) for _ in range(requests)]
        peak = peak_during([server.pid, *server.children], lambda: wait(sends))
    assert {200} <= {send.result().status_code for send in sends} <= {200, 503}
    return peak


def memory_while_draining(lab, backlog):
    """Over the first 10,000, so that both runs do the same work."""
    with lab.site() as (site, sim):
        queue_up(site, backlog)
        server = site.serve()
        pids = [server.pid, *server.children]
        return peak_during(pids, lambda: wait_until(lambda: sim.accepted() >= 10_000))


def resident(pids):
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGE_SIZE")


def peak_during(pids, work):
    with ThreadPoolExecutor(1) as pool:
        working, peak = pool.submit(work), 0
        while not working.done():
            peak = max(peak, resident(pids))
            time.sleep(0.002)
        working.result()
    return peak


def idle_share(pids, seconds=40):
    time.sleep(3)
    before = cpu_seconds(pids)
    time.sleep(seconds)
    return (cpu_seconds(pids) - before) / seconds
