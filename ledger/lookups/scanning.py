"""Drives a scan one request at a time. Its place is stored, so any worker can take it up."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import structlog
from sqlalchemy import select

from ledger.clock import wait_is_over
from ledger.core import Ledger, Transaction
from ledger.errors import UnavailableError
from ledger.evidence.receipts import keep_receipt
from ledger.evidence.resends import resend_id
from ledger.limits.pacing import READ_PATIENCE
from ledger.lookups import findings, read_back, scans
from ledger.lookups.reads import paced_read
from ledger.model import Finding, Operation, Recipient, Scan
from ledger.providers.interface import Page, ReadError, Record

TRIES_PER_REQUEST = 3
CONCLUSIONS_PER_TRANSACTION = 200
MOST_RESENDS_IN_A_GAP = 10  # between a backup and its restore, of one email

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
            if scan := scans.running_scan(tx, provider):
                scan.gap, scan.candidates = "The lookup raised an error in the ledger.", []
        return False


def _step(ledger: Ledger, provider: str) -> bool:
    with ledger.write() as tx:
        scan = scans.running_scan(tx, provider)
        if scan is None and provider in scans.providers_to_scan(tx):
            scan = scans.start_scan(tx, provider)
        if scan is None or not wait_is_over(scan.resume_at, tx.now):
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
            record = paced_read(ledger, scan.provider, lambda r: r.get(scan.candidates[0]))
            return partial(_take_candidate, record=record)
        return partial(scans.take_page, page=_next_page(ledger, scan))
    except ReadError as error:
        return partial(_take_failure, error=error)


def _next_page(ledger: Ledger, scan: Scan) -> Page | None:
    if (shortcut := scan.shortcut) and shortcut == scan.cursor and scan.shortcut_after:
        # A receipt can be older than our request, if the provider only echoed it.
        record = paced_read(ledger, scan.provider, lambda r: r.get(shortcut))
        if record is None or record.created_at < scan.shortcut_after:
            return None
    return paced_read(ledger, scan.provider, lambda r: r.page(older_than=scan.cursor))


def _take_candidate(tx: Transaction, scan: Scan, *, record: Record | None) -> None:
    receipt, *scan.candidates = scan.candidates
    scan.checked, scan.failures = scan.checked + 1, 0
    if record is None:
        if not tx.session.scalar(select(Operation.seq).filter_by(receipt=receipt)):
            scan.gap = "An email in the provider's list could not be read. Look it up again."
        return
    op = tx.session.scalar(select(Operation).filter_by(id=record.operation_id))
    how = "Found by a lookup, and confirmed by our tag."
    if op is None and (op := _resent_after_the_backup(tx, scan, record)):
        how = "Found by a lookup: a resend of it was accepted after the backup was taken."
    if op and op.receipt is None:
        scan.found += 1
        findings.note_finding(tx, op, Finding.FOUND, "The provider's copy carries our tag.")
    if op:
        keep_receipt(tx, op, record.receipt, note=how)
        read_back.confirm(tx, [record])


def _resent_after_the_backup(tx: Transaction, scan: Scan, record: Record) -> Operation | None:
    """A restored ledger may lack a resend, but can still work out what its tag would be."""
    restored = select(Operation).filter_by(scan_seq=scan.seq, restored=True)
    to_them = restored.join(Recipient).where(Recipient.address.in_(record.recipients))
    for op in tx.session.scalars(to_them):
        if record.operation_id in [
            resend_id(op, number) for number in range(MOST_RESENDS_IN_A_GAP)
        ]:
            return op
    return None


def _take_failure(tx: Transaction, scan: Scan, *, error: ReadError) -> None:
    if error.retry_after is not None:
        scan.resume_at = tx.now + max(error.retry_after, timedelta(seconds=1))
        return
    scan.failures += 1
    if error.lasting or scan.failures >= TRIES_PER_REQUEST:
        scan.gap, scan.candidates = str(error), []
    else:
        scan.resume_at = tx.now + timedelta(seconds=scan.failures)


def _conclude_some(tx: Transaction, scan: Scan) -> None:
    unfound = select(Operation).filter_by(scan_seq=scan.seq).limit(CONCLUSIONS_PER_TRANSACTION)
    ops = tx.session.scalars(unfound).all()
    findings.conclude(tx, scan, ops)
    if len(ops) < CONCLUSIONS_PER_TRANSACTION:
        scan.finished_at = tx.now
