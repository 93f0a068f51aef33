"""Works through the bulk actions that people have started."""

import structlog

from ledger.actions import bulk
from ledger.core import Ledger
from ledger.errors import UnavailableError
from ledger.model import RunStatus

log = structlog.get_logger()


def run_bulk(ledger: Ledger) -> bool:
    with ledger.read() as tx:
        seqs = [run.seq for run in bulk.running(tx)]
    for seq in seqs:
        try:
            with ledger.write() as tx:
                if (run := bulk.find_run(tx, seq)).status is RunStatus.RUNNING:
                    bulk.advance(tx, run)
        except UnavailableError:
            raise
        except Exception:
            log.exception("run_stopped", run=seq)  # so that it cannot hold up the other runs
            with ledger.write() as tx:
                bulk.find_run(tx, seq).status = RunStatus.STOPPED
    return bool(seqs)
