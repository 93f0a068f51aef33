"""What a finished scan means for each operation that it did not find."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence import resends
from ledger.formats.times import format_moment
from ledger.lookups.scans import CLOCK_SKEW
from ledger.model import Envelope, Finding, Operation, Scan
from ledger.model.states import Event
from ledger.operations.envelopes import same_credential

# Between automatic lookups: 30 s, 2 min, 8 min and so on, for about two days in all.
REPEAT_WAITS = [timedelta(seconds=30 * 4**n) for n in range(7)]


def conclude(tx: Transaction, scan: Scan, ops: Sequence[Operation]) -> None:
    was_accepted = cache(lambda envelope_seq: _any_member_accepted(tx, envelope_seq))
    for op in ops:
        op.scan_seq = None
        if op.receipt is None:
            finding, note = _judge(tx, scan, op, was_accepted(op.envelope_seq))
            note_finding(tx, op, finding, note)
            tx.record(op, Event.LOOKED_UP, note=f"{finding.replace('_', ' ').capitalize()}. {note}")
            op.lookup_due_at = op.lookup_due_at or _next_lookup_at(tx, op)
        resends.after_lookup(tx, op)


def note_finding(tx: Transaction, op: Operation, finding: Finding, note: str) -> None:
    op.finding, op.finding_at, op.finding_note = finding, tx.now, note
    op.lookups += 1
    tx.totals.count(f"lookups.{finding}")


def settled_at(tx: Transaction, op: Operation) -> datetime:
    """From when the provider's silence about this operation means something."""
    assert op.last_attempt_at
    return op.last_attempt_at + tx.settings.resend.lookup_settle


def _judge(
    tx: Transaction, scan: Scan, op: Operation, batch_was_accepted: bool
) -> tuple[Finding, str]:
    provider, zone = tx.provider(op.provider), tx.settings.timezone
    assert op.doubt_since
    start = op.doubt_since - CLOCK_SKEW

    def inconclusive(cause: str) -> tuple[Finding, str]:
        return Finding.INCONCLUSIVE, f"{cause} {provider.search_hint(op.id)}"

    if scan.gap or provider.reader is None:
        return inconclusive(scan.gap or f"{provider.title} offers no lookup.")
    if op.anonymous:
        return inconclusive("Its recipients have been erased, so there is nothing to search by.")
    if _past_retention(tx, op):
        return inconclusive(f"{provider.title} keeps only {provider.reader.retention.days} days.")
    if scan.started_at < settled_at(tx, op):
        sure = format_moment(settled_at(tx, op), zone)
        return Finding.TOO_EARLY, f"Not listed yet, but the list can lag. It repeats by {sure}."
    if batch_was_accepted:
        return inconclusive("It is not listed, and yet another email of its batch was accepted.")
    # Mail that we sent before this one, listed under today's key, shows that the team is the same.
    same_team = scan.oldest_receipt_at and scan.oldest_receipt_at <= op.doubt_since
    if op.envelope_seq and not (same_team or same_credential(tx, op)):
        return inconclusive("The API key has changed, and may now belong to another team.")
    end = min(scan.started_at, settled_at(tx, op) + CLOCK_SKEW)
    covered = (
        f"No email from {format_moment(start, zone)} to {format_moment(end, zone)} carries our tag "
        f"({scan.listed:,} listed, {scan.checked:,} read in full)."
    )
    return Finding.ABSENT, covered


def _any_member_accepted(tx: Transaction, envelope_seq: int | None) -> bool:
    envelope = tx.session.get(Envelope, envelope_seq) if envelope_seq else None
    if envelope is None:
        return False
    receipts = select(Operation.receipt).where(Operation.seq.in_(envelope.member_seqs))
    return any(tx.connection.scalars(receipts).all())


def _past_retention(tx: Transaction, op: Operation) -> bool:
    reader = tx.provider(op.provider).reader
    assert op.doubt_since
    return reader is None or op.doubt_since - CLOCK_SKEW < tx.now - reader.retention


def _next_lookup_at(tx: Transaction, op: Operation) -> datetime | None:
    if _past_retention(tx, op):
        return None
    wait = REPEAT_WAITS[op.lookups - 1] if op.lookups <= len(REPEAT_WAITS) else None
    moments = [tx.now + wait] if wait else []
    if op.finding is Finding.TOO_EARLY:
        moments.append(settled_at(tx, op))
    return min(moments, default=None)
