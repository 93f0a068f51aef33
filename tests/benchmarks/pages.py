"""Every page, each kind of search and /metrics, on a long history and on a tenth of it."""

import time
from datetime import date, timedelta
from urllib.parse import urlencode

from ledger.model import Operation, Scope
from tests.benchmarks.history import ROOM
from tests.benchmarks.lab import Figure, milliseconds, percentile

SAMPLES = 100


def at_both_sizes(lab, database, smaller, larger):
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
        for name, path in searches_by_words().items():
            [took] = p95_of_each(clients[1:], path)
            yield Figure(f"{database}: {name}", milliseconds(took), "≤ 200 ms", took <= 0.2)


def searches_by_words():
    searches = {
        "a name": "jane",
        "a whole name": "Jane Doe",
        "part of an address": "jane.doe5",
        "common words": "your invoice",
        "a number": "INV-25004",
        "a name, a word and a day": "jane invoice yesterday",
        "a word and a rare state": "receipt state:unknown",
        "a word and another app": "invoice app:news",
        "words that never meet": "invoice password",
        "a sender": "from:hello@acme.test",
        "a word that is nowhere": "nowhere",
    }
    return {
        f"search by {name}": f"/operations?{urlencode({'q': q})}" for name, q in searches.items()
    }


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
        "all waiting mail": "next:waiting",
        "held mail": "next:held",
        "delivery": "delivery:bounced",
        "a kind of bounce": "delivery:bounced bounce:permanent",
        "a bounce's cause": "cause:mailbox_full",
        "a mailbox's complaints": f"mailbox:gmail delivery:complained since:{day}",
        "a sender's bounces": f"sent_from:acme.test delivery:bounced since:{day}",
        "a rare sender": f"sent_from:unverified.test since:{day}",
        "the commonest mailbox's complaints": f"mailbox:other delivery:complained since:{day}",
        "mail with no report": f"reported:no since:{day}",
        "owner": "owner:on-call",
        "ever in doubt": "unclear:yes",
        "a chart's trouble": f"became:expired since:{day}",
        "a chart's sent mail": f"became:completed since:{day}",
        "trial mail": "trial:yes",
        "nothing found": "recipient:nobody@nowhere.test",
    }
    pages = ["/", "/operations", "/triage", "/triage/1", "/warnings", "/spend", "/audit", "/admin"]
    return {
        **{path: path for path in (*pages, "/delivery?days=30", "/metrics")},
        "an operation": f"/operations/{op.id}",
        "a recipient": f"/recipient?{urlencode({'address': op.first_recipient})}",
        "suppressions": "/delivery/suppressions",
        "suppressions by a rare cause": "/delivery/suppressions?cause=complaint",
        "suppressions by an address": "/delivery/suppressions?q=nobody@nowhere.test",
        **{
            f"search by {name}": f"/operations?{urlencode({'q': q})}"
            for name, q in searches.items()
        },
    }


def signed_in(site):
    web = site.serve("web")
    client = site.pages(web)
    client.headers["Authorization"] = site.api(web, "prometheus", Scope.METRICS).headers[
        "Authorization"
    ]
    return client


def p95_of_each(clients, path):
    """The clients take turns, so that a busy moment of the machine costs both alike."""

    def seconds_for(client):
        started = time.perf_counter()
        client.get(path).raise_for_status()
        return time.perf_counter() - started

    rounds = [[seconds_for(client) for client in clients] for _ in range(5 + SAMPLES)][5:]
    return [percentile(times, 95) for times in zip(*rounds, strict=True)]
