"""How close a backlog drains to the provider's ceiling, beside a plain SDK loop."""

import time

import resend

from ledger.access.keys import Caller
from ledger.intake import requests
from ledger.model import Scope
from tests.benchmarks.lab import DATABASES, TWO_KB, Figure, queue_up
from tests.support.processes import wait_until
from tests.support.rig import email

EMAILS = 50_000
CEILING = 10 * 100  # requests a second, and emails in a batch
VARIED_EMAILS = 30_000
SINGLE_EMAILS = 2000
WITH_A_FALLBACK = {"default": {"fallback_from": "mail@backup.test"}}


def measure(lab):
    plain = plain_loop(lab)
    yield Figure("A plain SDK loop", f"{plain:.1f} emails/s")
    for database in DATABASES:
        rate, throttled = drain(lab, queue_up, database=database)
        yield of_ceiling(f"Draining {EMAILS:,} on {database}", rate, 0.9)
        yield Figure("  requests that got a 429", f"{throttled:.2%}", "< 1%", throttled < 0.01)
        yield Figure("  beside the loop", f"{rate / plain:.0f}×", "≥ 90×", rate >= 90 * plain)
    rate, _ = drain(lab, from_500_senders, VARIED_EMAILS, policy=WITH_A_FALLBACK)
    yield of_ceiling("From 500 senders, one of them refused", rate, 0.8)
    rate, _ = drain(lab, in_1000_lanes, VARIED_EMAILS)
    yield of_ceiling("From 10 apps in 100 categories", rate, 0.8)
    slow_and_wide = {"rate_limit": 100, "latency": 0.4}
    rate, _ = drain(lab, with_attachments, SINGLE_EMAILS, simulator=slow_and_wide)
    what = "Single emails at a limit of 100, and 400 ms a reply"
    yield Figure(what, f"{rate:.0f} requests/s", "≥ 90", rate >= 90)


def of_ceiling(what, rate, share):
    value = f"{rate:.0f} emails/s, {rate / CEILING:.1%}"
    return Figure(what, value, f"≥ {share:.0%}", rate >= share * CEILING)


def drain(lab, fill, emails=EMAILS, **setup):
    with lab.site(**setup) as (site, sim):
        fill(site, emails)
        site.serve()
        wait_until(lambda: time.sleep(0.5) or sim.accepted() >= emails, seconds=300)
        summary = sim.summary()
    # The hundredth starts the clock: the first batch, or the time it takes to learn the limit.
    arrivals, statuses = [mail["arrived"] for mail in summary["inbox"]][99:], summary["requests"]
    rate = (len(arrivals) - 1) / (arrivals[-1] - arrivals[0])
    return rate, statuses.get("429", 0) / sum(statuses.values())


def from_500_senders(site, count):
    senders = [f"shop{n}@acme.test" for n in range(499)] + ["shop@lapsed.test"]
    queue_varied(site, count, lambda n: {"sender": senders[n % 500]})


def in_1000_lanes(site, count):
    queue_varied(site, count, lambda n: {"category": f"kind-{n % 100}"}, apps=10)


def with_attachments(site, count):
    caller, attachments = Caller("shop", Scope.SEND), [{"filename": "a.txt", "content": "aGk="}]
    for n in range(count):
        mail = email(to=f"c{n}@to.test", text=TWO_KB, attachments=attachments)
        requests.send(site.ledger, caller, mail, key=None)


def queue_varied(site, count, fields_of, *, apps=1):
    for number, start in enumerate(range(0, count, 100)):
        batch = [
            email(to=f"c{n}@to.test", text=TWO_KB, **fields_of(n))
            for n in range(start, start + 100)
        ]
        requests.send_batch(
            site.ledger, Caller(f"app-{number % apps}", Scope.SEND), batch, key=None
        )


def plain_loop(lab, seconds=20):
    """At its best: it tries again at once after a 429, and so misses no slot."""
    with lab.site() as (_, sim):
        resend.api_url, resend.api_key = sim.url, sim.api_key
        started = time.monotonic()
        while time.monotonic() < started + seconds:
            try:
                resend.Emails.send(email(text=TWO_KB))
            except resend.exceptions.RateLimitError:
                continue
        return sim.accepted() / (time.monotonic() - started)
