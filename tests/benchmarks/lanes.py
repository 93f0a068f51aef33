"""The overview and /metrics, with mail waiting in many pairs of app and category."""

from ledger.access.keys import Caller
from ledger.intake import requests
from ledger.model import Scope
from tests.benchmarks.lab import DATABASES, Figure, milliseconds
from tests.benchmarks.pages import p95_of_each
from tests.support.rig import email

APPS, CATEGORIES, IN_EACH = 9, 100, 5


def measure(lab):
    for database in DATABASES:
        with lab.site(database) as (site, _):
            batch = [email(category=f"category-{number}") for number in range(CATEGORIES)]
            for number in range(APPS * IN_EACH):
                caller = Caller(f"app-{number % APPS}", Scope.SEND)
                requests.send_batch(site.ledger, caller, batch, key=None)
            web = site.serve("web")
            clients = {"/metrics": site.api(web, "prometheus", Scope.METRICS), "/": site.pages(web)}
            for path, client in clients.items():
                [took] = p95_of_each([client], path)
                what = f"{database}: {path} with {APPS * CATEGORIES} lanes, p95"
                yield Figure(what, milliseconds(took), "≤ 100 ms", took <= 0.1)
