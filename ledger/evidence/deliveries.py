"""What became of an accepted email. Reports may come in any order, and end the same."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.moves import review
from ledger.formats.addresses import search_key
from ledger.model import Operation, Recipient
from ledger.model.states import Event
from ledger.providers.interface import Delivery

_PROGRESS = list(Delivery)
# For an email with several recipients, the one result that lists show.
_SEVERITY = [
    Delivery.SENT,
    Delivery.DELIVERED,
    Delivery.DELAYED,
    Delivery.SUPPRESSED,
    Delivery.COMPLAINED,
    Delivery.BOUNCED,
    Delivery.FAILED,
]


def note_delivery(
    tx: Transaction,
    op: Operation,
    delivery: Delivery,
    *,
    recipients: Sequence[str],
    detail: str | None = None,
) -> None:
    """A report about some of the recipients, which gets its own line in the trail."""
    named = {search_key(address) for address in recipients}
    rows = _recipients_of(tx, [op])[op.seq]
    concerned = [row for row in rows if row.address in named]
    facts = {"delivery": delivery, "recipients": [row.address for row in concerned]}
    tx.record(op, Event.DELIVERY, note=None if op.erased_at else detail, facts=facts)
    _update(tx, op, delivery, rows, concerned)


def note_read_back(tx: Transaction, reports: Mapping[Operation, Delivery | None]) -> None:
    """The provider knows these receipts. Its record has one result for all of their recipients."""
    recipients = _recipients_of(tx, list(reports))
    for op, delivery in reports.items():
        first_time, before = op.read_back_at is None, op.delivery
        op.read_back_at = op.read_back_at or tx.now
        if delivery:
            _update(tx, op, delivery, recipients[op.seq], [])
        elif first_time and op.incident_seq:
            review(tx, op)  # its receipt may have been denied
        if first_time or op.delivery is not before:
            op.read_back_at = tx.now
            tx.record(op, Event.READ_BACK, facts={"delivery": op.delivery})


def _recipients_of(tx: Transaction, ops: Sequence[Operation]) -> dict[int, list[Recipient]]:
    rows = defaultdict(list)
    theirs = select(Recipient).where(Recipient.operation_seq.in_([op.seq for op in ops]))
    for row in tx.session.scalars(theirs):
        rows[row.operation_seq].append(row)
    return rows


def _update(
    tx: Transaction,
    op: Operation,
    delivery: Delivery,
    recipients: Sequence[Recipient],
    concerned: Sequence[Recipient],
) -> None:
    """With nobody `concerned`, the report may be about any of several recipients."""
    changed = False
    for recipient in recipients if len(recipients) == 1 else concerned:
        if _overrides(delivery, recipient.delivery):
            recipient.delivery, changed = delivery, True
            tx.totals.note(f"delivery.{delivery}", op)
    named = [recipient.delivery for recipient in recipients]
    if len(recipients) != 1 and not concerned and _overrides(delivery, op.unnamed_delivery):
        op.unnamed_delivery, changed = delivery, True
        if not any(named):
            tx.totals.note(f"delivery.{delivery}", op)
    if changed:
        op.delivery = _overall(named, op.unnamed_delivery)
        if op.delivery is Delivery.FAILED or op.incident_seq or op.chain_id:
            review(tx, op)


def _overrides(reported: Delivery, known: Delivery | None) -> bool:
    return known is None or _PROGRESS.index(reported) > _PROGRESS.index(known)


def _overall(named: Sequence[Delivery | None], unnamed: Delivery | None) -> Delivery:
    """A report that names nobody counts for as long as it could be anybody's latest."""
    results = list(filter(None, named))
    if unnamed and (not results or any(_overrides(unnamed, result) for result in named)):
        results.append(unnamed)
    return max(results, key=_SEVERITY.index)
