"""What people do to the suppression list, and what it holds."""

from ledger.model import Suppression
from ledger.suppressions import entries
from tests.support.rig import ONCALL


def suppress(rig, address, why="They asked."):
    with rig.ledger.write() as tx:
        entries.suppress(tx, ONCALL, address, why=why)


def lift(rig, address, why="They asked."):
    with rig.ledger.write() as tx:
        entries.lift(tx, ONCALL, entries.suppression_id(tx, address), why=why)


def suppressed(rig):
    return {entry.address: entry.origin for entry in rig.rows(Suppression, lifted_at=None)}
