"""The scan behind lookups: what it must cover, and what it makes of each page.

The provider cannot search by key or tag. So one walk back through its list serves every waiting
unknown: emails to their recipients are shortlisted, and each is then confirmed by our tag.
"""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, union, update

from ledger.core import Transaction
from ledger.model import Attempt, Envelope, Operation, Recipient, Scan
from ledger.providers.interface import Outcome, Page

CLOCK_SKEW = timedelta(minutes=5)

_WANTED = union(
    select(Scan.provider).filter_by(finished_at=None),
    select(Operation.provider).where(Operation.lookup_due_at <= bindparam("now")),
)


def running_scan(tx: Transaction, provider: str) -> Scan | None:
    return tx.session.scalar(select(Scan).filter_by(provider=provider, finished_at=None))


def providers_to_scan(tx: Transaction) -> list[str]:
    """Those with a scan under way, or with a lookup due."""
    return sorted(tx.connection.scalars(_WANTED, {"now": tx.now}))


def start_scan(tx: Transaction, provider: str) -> Scan:
    """Enrols every operation whose lookup is due."""
    scan = Scan(
        provider=provider,
        operations=0,
        started_at=tx.now,
        oldest=tx.now,
        newest=tx.now,
        candidates=[],
        resume_at=tx.now,
    )
    tx.session.add(scan)
    tx.session.flush()
    scan.operations = tx.connection.execute(
        update(Operation)
        .where(Operation.lookup_due_at <= tx.now, Operation.provider == provider)
        .values(scan_seq=scan.seq, lookup_due_at=None)
    ).rowcount
    enrolled = select(Operation.receipt).filter_by(scan_seq=scan.seq)
    # An accepted email that is said to have failed needs no search, only another look.
    scan.candidates = list(filter(None, tx.connection.scalars(enrolled)))
    span = select(func.min(Operation.doubt_since), func.max(Operation.last_attempt_at))
    oldest, newest = tx.connection.execute(span.filter_by(scan_seq=scan.seq, receipt=None)).one()
    if oldest and newest:
        scan.oldest, scan.newest = oldest - CLOCK_SKEW, min(tx.now, _widened(tx, newest))
    plan_next_page(tx, scan)
    return scan


def take_page(tx: Transaction, scan: Scan, *, page: Page | None) -> None:
    scan.failures = 0
    if page is None:  # our cursor is no good: start again from the top
        if not scan.may_skip:
            scan.gap = "The provider's list kept losing our place. Look it up again."
        scan.cursor, scan.reached, scan.may_skip = None, None, False
        return
    scan.listed += len(page.records)
    scan.candidates = [*scan.candidates, *_shortlist(tx, scan, page)]
    if page.records and page.has_more:
        scan.cursor, scan.reached = page.records[-1].receipt, page.records[-1].created_at
        plan_next_page(tx, scan)
    else:
        scan.listed_all = True


def plan_next_page(tx: Transaction, scan: Scan) -> None:
    """Stop once every span is covered, and skip stretches in which no unknown can lie."""
    reached = scan.reached or tx.now + CLOCK_SKEW
    latest = tx.connection.scalar(
        select(func.max(Operation.last_attempt_at))
        .filter_by(scan_seq=scan.seq, receipt=None)
        .where(Operation.doubt_since <= reached + CLOCK_SKEW)
    )
    if latest is None:
        scan.listed_all = True
    elif scan.may_skip:
        shortcut = _receipt_between(tx, scan, _widened(tx, latest), reached - CLOCK_SKEW)
        if shortcut and shortcut != scan.shortcut:
            scan.cursor = scan.shortcut = shortcut
            scan.shortcut_after = _widened(tx, latest) - CLOCK_SKEW


def _widened(tx: Transaction, last_attempt_at: datetime) -> datetime:
    return last_attempt_at + tx.settings.resend.lookup_settle + CLOCK_SKEW


def _receipt_between(tx: Transaction, scan: Scan, start: datetime, end: datetime) -> str | None:
    """The receipt of the first email that we know the provider accepted in this span."""
    members = tx.connection.scalar(
        select(Envelope.member_seqs)
        .join(Attempt)
        .where(Attempt.started_at.between(start, end), Attempt.provider == scan.provider)
        .where(Attempt.outcome == Outcome.ACCEPTED, ~Attempt.is_replay)
        .order_by(Attempt.started_at)
        .limit(1)
    )
    if members is None:
        return None
    return tx.connection.scalar(select(Operation.receipt).filter_by(seq=members[0]))


def _shortlist(tx: Transaction, scan: Scan, page: Page) -> list[str]:
    """By recipient alone, since the subject of a template is not known here."""
    listed = {record.receipt: record for record in page.records}
    ours = select(Operation.receipt, Operation.last_attempt_at, Operation.doubt_since)
    known = tx.connection.execute(ours.where(Operation.receipt.in_(listed))).all()
    _compare_clocks(
        scan,
        [(at, listed[id].created_at) for id, at, doubted in known if id and at and not doubted],
    )

    receipts = {row.receipt for row in known}
    strangers = [
        record
        for record in page.records
        if record.receipt not in receipts and record.created_at >= scan.oldest
    ]
    everyone = {address for record in strangers for address in record.recipients}
    awaited = set(
        tx.connection.scalars(
            select(Recipient.address)
            .join(Operation)
            .where(Operation.scan_seq == scan.seq, Recipient.address.in_(everyone))
        )
    )
    return [record.receipt for record in strangers if awaited.intersection(record.recipients)]


def _compare_clocks(scan: Scan, acceptances: list[tuple[datetime, datetime]]) -> None:
    """Each is one of our own emails, timed by us and by the provider."""
    agreed = [ours for ours, theirs in acceptances if abs(ours - theirs) <= CLOCK_SKEW]
    if agreed:
        scan.oldest_receipt_at = min(agreed)
    elif acceptances:
        scan.gap = "Our clock and the provider's seem to differ by minutes. Check this machine's."
