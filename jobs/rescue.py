"""Takes back the attempts of a worker that has vanished. They may have been accepted."""

from datetime import timedelta

import structlog
from sqlalchemy import select

from ledger.core import Ledger
from ledger.model import Attempt
from ledger.sending.outcomes import CLAIM_LAPSED, record_reply

GRACE = timedelta(seconds=10)  # after an attempt's timeout, for its worker to write the outcome

log = structlog.get_logger()


def rescue(ledger: Ledger) -> bool:
    with ledger.read() as tx:
        lapsed = tx.session.scalar(
            select(Attempt).filter_by(outcome=None).where(Attempt.times_out_at <= tx.now - GRACE)
        )
    if lapsed is None:
        return False
    with ledger.write() as tx:
        record_reply(tx, lapsed.seq, CLAIM_LAPSED, ended_at=lapsed.times_out_at)
    log.warning("claim_lapsed", attempt=lapsed.seq)
    return True
