"""Erasing one person, who has an email and a note, through the operator API."""

import sys
import time

from ledger.access.audit import COMMAND_LINE, audit
from ledger.access.users import add_user
from ledger.model import Role, Scope
from tests.benchmarks import timed
from tests.benchmarks.lab import Figure, milliseconds

ADDRESS = "c0@to.test"


def at_both_sizes(lab, database, smaller, larger):
    (small, _), (large, held) = erase(lab, smaller), erase(lab, larger)
    value = f"{small:.1f} s and {large:.1f} s"
    yield Figure(f"{database}: erasure at both sizes", value, "≤ 15×", large <= 15 * small)
    yield Figure("  under the lock, at the larger", milliseconds(held), "≤ 500 ms", held <= 0.5)


def erase(lab, storage):
    """Seconds in all, and under the writers' lock."""
    with lab.site(**storage) as (site, _):
        with site.ledger.write() as tx:
            add_user(tx, COMMAND_LINE, "privacy", Role.ADMIN, "no password")
            audit(tx, COMMAND_LINE, "note", "a call", f"From {ADDRESS}")
        site.command = (sys.executable, "-P", timed.__file__)
        api = site.api(site.serve("web"), "privacy", Scope.OPERATOR)
        started, (_, held_before, _) = time.perf_counter(), timed.time_under_lock(site.folder)
        reply = api.post("/ops/erasures", json={"address": ADDRESS}, timeout=600)
        took, (_, held, _) = time.perf_counter() - started, timed.time_under_lock(site.folder)
        assert reply.json() == {"emails": 1}, reply.text
        return took, held - held_before
