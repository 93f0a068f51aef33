"""How close a backlog drains to the provider's ceiling, beside a plain SDK loop."""

import time

import resend

from tests.benchmarks.lab import DATABASES, TWO_KB, Figure, queue_up
from tests.support.processes import wait_until
from tests.support.rig import email

EMAILS = 50_000
CEILING = 10 * 100  # requests a second, and emails in a batch


def measure(lab):
    plain = plain_loop(lab)
    yield Figure("A plain SDK loop", f"{plain:.1f} emails/s")
    for database in DATABASES:
        rate, throttled = drain(lab, database)
        share = f"{rate:.0f} emails/s, {rate / CEILING:.1%}"
        yield Figure(f"Draining {EMAILS:,} on {database}", share, "≥ 90%", rate >= 0.9 * CEILING)
        yield Figure("  requests that got a 429", f"{throttled:.2%}", "< 1%", throttled < 0.01)
        yield Figure("  beside the loop", f"{rate / plain:.0f}×", "≥ 90×", rate >= 90 * plain)


def drain(lab, database):
    with lab.site(database) as (site, sim):
        queue_up(site, EMAILS)
        site.serve()
        wait_until(lambda: time.sleep(0.5) or sim.accepted() >= EMAILS, seconds=300)
        summary = sim.summary()
    arrivals, statuses = [mail["arrived"] for mail in summary["inbox"]], summary["requests"]
    rate = (len(arrivals) - 100) / (arrivals[-1] - arrivals[0])  # the first batch starts the clock
    return rate, statuses.get("429", 0) / sum(statuses.values())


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
