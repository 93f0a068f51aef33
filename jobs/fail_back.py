"""Requeues the mail that could not fail over once its own provider is back, and ends episodes."""

from ledger.core import Ledger
from ledger.sending.diverting import review_episodes
from ledger.sending.failover import lanes_to_return, return_some
from ledger.warnings.failovers import count_in_doubt, open_failovers


def fail_back(ledger: Ledger) -> bool:
    with ledger.read() as tx:
        in_doubt = {warning.seq: count_in_doubt(tx, warning) for warning in open_failovers(tx)}
        returning = bool(lanes_to_return(tx))
    if in_doubt or returning:
        with ledger.write() as tx:
            return_some(tx)
            review_episodes(tx, in_doubt)
    return returning
