"""Takes back the attempts of a worker that has vanished. They may have been accepted."""

from datetime import timedelta

import structlog
from sqlalchemy import bindparam, select

from ledger.core import Ledger
from ledger.model import Attempt
from ledger.sending.outcomes import CLAIM_LAPSED
from ledger.sending.transmit import record_or_set_aside

GRACE = timedelta(seconds=10)  # after an attempt's timeout, for its worker to write the outcome

_LAPSED = select(Attempt.seq, Attempt.times_out_at).where(
    Attempt.outcome.is_(None), Attempt.times_out_at <= bindparam("cutoff")
)

log = structlog.get_logger()


def rescue(ledger: Ledger) -> bool:
    with ledger.read() as tx:
        lapsed = tx.connection.execute(_LAPSED, {"cutoff": tx.now - GRACE}).all()
    for seq, timed_out_at in lapsed:
        log.warning("claim_lapsed", attempt=seq)
        record_or_set_aside(ledger, seq, CLAIM_LAPSED, ended_at=timed_out_at)
    return bool(lapsed)
