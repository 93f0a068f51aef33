"""Every page, each kind of search and /metrics, at 100,000 and at 1,000,000 operations."""

import re
import time
from datetime import date, timedelta
from urllib.parse import urlencode

from ledger.access.users import hash_password
from ledger.model import Operation, Scope
from tests.benchmarks.history import ROOM, multiply, play_a_month
from tests.benchmarks.lab import DATABASES, Figure, milliseconds, percentile

PASSWORD = "for the benchmark"
SAMPLES = 100


def measure(lab):
    for database in DATABASES:
        storage = lab.storage(database)
        play_a_month(storage, hash_password(PASSWORD))
        with lab.site(**storage) as (site, _):
            multiply(site.ledger, have=1, want=10)
            small = time_everything(site)
            multiply(site.ledger, have=10, want=100)
            large = time_everything(site)
        for name, p95 in large.items():
            growth = p95 / small[name]
            value, met = f"{milliseconds(p95)}, {growth:.2f}×", p95 <= 0.1 and growth <= 1.5
            yield Figure(f"{database}: {name}", value, "≤ 100 ms, ≤ 1.5×", met)


def paths(site):
    with site.ledger.read() as tx:
        op = tx.session.get_one(Operation, 5000 * ROOM)
    day = date.today() - timedelta(days=15)  # noqa: DTZ011
    searches = {
        "id": op.id,
        "receipt": f"receipt:{op.receipt}",
        "event": f"event:{op.event}",
        "key": f"key:{op.caller_key}",
        "recipient": op.first_recipient,
        "domain": "domain:d7.test",
        "app": "app:billing",
        "category": "category:digest",
        "time": f"since:{day} until:{day + timedelta(days=1)}",
        "state": "state:unknown",
        "waiting for a person": "next:person",
        "app and a rare state": "app:billing state:rejected",
        "recipient and a common state": f"{op.first_recipient} state:completed",
        "event and app": f"event:{op.event} app:{op.app}",
        "nothing found": "nobody@nowhere.test",
    }
    pages = ["/", "/operations", "/triage", "/triage/1", "/warnings", "/spend", "/audit", "/admin"]
    return {
        **{path: path for path in (*pages, "/metrics")},
        "an operation": f"/operations/{op.id}",
        **{
            f"search by {name}": f"/operations?{urlencode({'q': q})}"
            for name, q in searches.items()
        },
    }


def time_everything(site):
    """The p95 of each."""
    server = site.serve("web")
    client = site.api(server, "prometheus", Scope.METRICS)
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/login").text)[1]
    client.post("/login", data={"name": "admin", "password": PASSWORD, "csrf_token": token})

    def seconds_for(path):
        started = time.perf_counter()
        client.get(path).raise_for_status()
        return time.perf_counter() - started

    timings = {
        name: percentile([seconds_for(path) for _ in range(5 + SAMPLES)][5:], 95)
        for name, path in paths(site).items()
    }
    server.stop()
    return timings
