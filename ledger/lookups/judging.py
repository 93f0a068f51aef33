"""What a finished scan means for each operation that it did not find."""

from collections.abc import Sequence

from ledger.core import Transaction
from ledger.evidence import findings
from ledger.evidence.findings import Conclusion
from ledger.formats.wire import timestamp
from ledger.lookups.scans import CLOCK_SKEW
from ledger.model import Finding, Gap, Operation, Scan
from ledger.operations.envelopes import envelope_of, same_credential


def conclude(tx: Transaction, scan: Scan, ops: Sequence[Operation]) -> None:
    for op in ops:
        if op.receipt is None:
            findings.note_result(tx, op, _judge(tx, scan, op))
        findings.leave_scan(tx, op)


def is_forgotten(tx: Transaction, op: Operation) -> bool:
    """Whether the provider may no longer have a record of it."""
    reader = tx.provider(op.provider).reader
    assert op.doubt_since
    return reader is None or op.doubt_since - CLOCK_SKEW < tx.now - reader.retention


def _judge(tx: Transaction, scan: Scan, op: Operation) -> Conclusion:
    reader, forgotten = tx.provider(op.provider).reader, is_forgotten(tx, op)
    assert op.doubt_since
    assert op.last_attempt_at
    if reader is None:
        return Conclusion(Finding.INCONCLUSIVE, Gap.NO_LOOKUP, is_final=True)
    if scan.gap:
        return Conclusion(Finding.INCONCLUSIVE, scan.gap, scan.detail, is_final=forgotten)
    if op.anonymous or forgotten:
        gap = Gap.RECIPIENTS_ERASED if op.anonymous else Gap.PAST_RETENTION
        return Conclusion(Finding.INCONCLUSIVE, gap, is_final=True)
    settled_at = op.last_attempt_at + reader.settle  # from when the provider's silence counts
    if scan.started_at < settled_at:
        return Conclusion(Finding.TOO_EARLY, again_by=settled_at)
    if doubt := _cause_to_doubt_absence(tx, scan, op):
        return Conclusion(Finding.INCONCLUSIVE, doubt)
    covered: dict[str, object] = {
        "since": timestamp(op.doubt_since - CLOCK_SKEW),
        "until": timestamp(min(scan.started_at, settled_at + CLOCK_SKEW)),
        "listed": scan.listed,
        "read": scan.checked,
    }
    return Conclusion(Finding.ABSENT, covered=covered)


def _cause_to_doubt_absence(tx: Transaction, scan: Scan, op: Operation) -> Gap | None:
    envelope = envelope_of(tx, op)
    assert op.doubt_since
    if envelope and envelope.acceptance:
        return Gap.BATCH_ACCEPTED
    if op.restored and tx.policy(op).fallback_provider:
        return Gap.MAY_HAVE_FAILED_OVER
    if tx.account(op.provider).untagged_receipt:
        return Gap.TAGS_DROPPED
    # Mail that we sent before this one, listed under today's key, shows that the team is the same.
    same_team = scan.oldest_receipt_at and scan.oldest_receipt_at <= op.doubt_since
    return Gap.KEY_CHANGED if envelope and not (same_team or same_credential(tx, op)) else None
