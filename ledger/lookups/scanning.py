"""Drives a scan one request at a time. Its place is stored, so any worker can take it up."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import structlog

from ledger.clock import wait_is_over
from ledger.core import Ledger, Transaction
from ledger.errors import UnavailableError
from ledger.limits.pacing import READ_PATIENCE
from ledger.lookups import judging, scans
from ledger.lookups.candidates import take_candidate
from ledger.lookups.reads import paced_read
from ledger.model import Gap, Operation, Scan
from ledger.providers.interface import Page, ReadError

TRIES_PER_REQUEST = 3
CONCLUSIONS_PER_TRANSACTION = 200

log = structlog.get_logger()


def advance_lookup(ledger: Ledger, provider: str) -> bool:
    """Take one step. Returns whether to go straight on."""
    try:
        return _step(ledger, provider)
    except UnavailableError:
        raise
    except Exception:
        log.exception("scan_failed")  # end it, or it would stand in the way of every later one
        with ledger.write() as tx:
            for scan in scans.running_scans(tx, provider):
                scan.gap, scan.candidates = Gap.INTERNAL_ERROR, []
        return False


def _step(ledger: Ledger, provider: str) -> bool:
    with ledger.write() as tx:
        ready = (s for s in scans.start_scans(tx, provider) if wait_is_over(s.resume_at, tx.now))
        if (scan := next(ready, None)) is None:
            return False
        if not scan.candidates and (scan.listed_all or scan.gap):
            _conclude_some(tx, scan)
            return True
        scan.resume_at = tx.now + (READ_PATIENCE + tx.provider(provider).abilities.timeout) * 2

    write_down = _ask_provider(ledger, scan)
    with ledger.write() as tx:
        current = tx.session.get_one(Scan, scan.seq)
        if current.resume_at != scan.resume_at:
            return False  # we were away too long, and another worker has taken over
        current.resume_at = tx.now
        write_down(tx, current)
    return True


def _ask_provider(ledger: Ledger, scan: Scan) -> Callable[[Transaction, Scan], None]:
    """Makes the scan's next request, and returns what to write about it."""
    try:
        if scan.candidates:
            record = paced_read(
                ledger, scan.provider, lambda r: r.get(scan.candidates[0]), lookup=True
            )
            return partial(take_candidate, record=record)
        return partial(scans.take_page, page=_next_page(ledger, scan))
    except ReadError as error:
        return partial(_take_failure, error=error)


def _next_page(ledger: Ledger, scan: Scan) -> Page | None:
    if (shortcut := scan.shortcut) and shortcut == scan.cursor and scan.shortcut_after:
        # A receipt can be older than our request, if the provider only echoed it.
        record = paced_read(ledger, scan.provider, lambda r: r.get(shortcut), lookup=True)
        if record is None or record.created_at < scan.shortcut_after:
            return None
    return paced_read(ledger, scan.provider, lambda r: r.page(older_than=scan.cursor), lookup=True)


def _take_failure(tx: Transaction, scan: Scan, *, error: ReadError) -> None:
    if error.retry_after is not None:
        scan.resume_at = tx.now + max(error.retry_after, timedelta(seconds=1))
        return
    scan.failures += 1
    if error.lasting or scan.failures >= TRIES_PER_REQUEST:
        scan.gap = Gap.NO_ACCESS if error.lasting else Gap.READ_FAILED
        scan.detail, scan.candidates = str(error), []
    else:
        scan.resume_at = tx.now + timedelta(seconds=scan.failures)


def _conclude_some(tx: Transaction, scan: Scan) -> None:
    unfound = scans.enrolled(scan, Operation).limit(CONCLUSIONS_PER_TRANSACTION)
    ops = tx.session.scalars(unfound).all()
    judging.conclude(tx, scan, ops)
    if len(ops) < CONCLUSIONS_PER_TRANSACTION:
        scan.finished_at = tx.now
