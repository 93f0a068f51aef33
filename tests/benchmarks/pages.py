"""Every page, each kind of search and /metrics, at 100,000 and at 1,000,000 operations."""

import os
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
        smaller = lab.storage(database)
        play_a_month(smaller, hash_password(PASSWORD))
        multiply(smaller, have=1, want=10)
        larger = lab.copy_of(smaller)
        multiply(larger, have=10, want=100)
        os.sync()  # or the first pages compete with the writing of the copies
        with lab.site(**smaller) as (small, _), lab.site(**larger) as (large, _):
            clients = signed_in(small), signed_in(large)
            for name, path in paths(small).items():
                at_small, at_large = p95_of_each(clients, path)
                growth = at_large / at_small
                value, met = (
                    f"{milliseconds(at_large)}, {growth:.2f}×",
                    at_large <= 0.1 and growth <= 1.5,
                )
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
        "app and another's category": "app:billing category:digest",
        "trial mail": "trial:yes",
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


def signed_in(site):
    client = site.api(site.serve("web"), "prometheus", Scope.METRICS)
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/login").text)[1]
    client.post("/login", data={"name": "admin", "password": PASSWORD, "csrf_token": token})
    return client


def p95_of_each(clients, path):
    """The clients take turns, so that a busy moment of the machine costs both alike."""

    def seconds_for(client):
        started = time.perf_counter()
        client.get(path).raise_for_status()
        return time.perf_counter() - started

    rounds = [[seconds_for(client) for client in clients] for _ in range(5 + SAMPLES)][5:]
    return [percentile(times, 95) for times in zip(*rounds, strict=True)]
