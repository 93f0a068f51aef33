"""What became of an accepted email. Reports may come in any order, and end the same."""

from collections.abc import Sequence

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.receipts import clear_trouble
from ledger.formats.addresses import search_key
from ledger.model import Operation, Recipient
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.operations.lifecycle import move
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
    rows = tx.session.scalars(select(Recipient).filter_by(operation_seq=op.seq)).all()
    concerned = [row for row in rows if row.address in named]
    note = " to ".join(filter(None, (delivery.title(), ", ".join(r.address for r in concerned))))
    if detail and not op.erased_at:
        note = f"{note}: {detail}"
    tx.record(op, Event.DELIVERY, note=note)
    update_delivery(tx, op, delivery, rows, concerned)


def update_delivery(
    tx: Transaction,
    op: Operation,
    delivery: Delivery,
    recipients: Sequence[Recipient],
    concerned: Sequence[Recipient] = (),
) -> None:
    """With nobody `concerned`, the report is about the email as a whole."""
    if len(recipients) == 1 or (delivery is Delivery.FAILED and not concerned):
        concerned = recipients
    for recipient in concerned:
        recipient.delivery = _advance(tx, op, recipient.delivery, delivery)
    results = [recipient.delivery for recipient in recipients if recipient.delivery]
    if not results:
        results = [_advance(tx, op, op.delivery, delivery)]
    elif not concerned and delivery not in (Delivery.SENT, Delivery.DELAYED):
        results.append(delivery)
    if op.delivery in (Delivery.BOUNCED, Delivery.COMPLAINED) and len(recipients) > 1:
        results.append(op.delivery)  # perhaps of a recipient that the report did not name
    _conclude(tx, op, max(results, key=_SEVERITY.index))


def _advance(
    tx: Transaction, op: Operation, known: Delivery | None, reported: Delivery
) -> Delivery:
    if known and _PROGRESS.index(known) >= _PROGRESS.index(reported):
        return known
    tx.totals.note(f"delivery.{reported}", op)
    return reported


def _conclude(tx: Transaction, op: Operation, overall: Delivery) -> None:
    before, op.delivery = op.delivery, overall
    if overall is before:
        return
    if overall is Delivery.FAILED:
        if op.reason in (Reason.ACCEPTED, Reason.RECEIPT_DENIED):
            move(tx, op, Step(State.COMPLETED, Next.PERSON, Reason.DELIVERY_FAILED), Event.STOPPED)
    elif op.reason not in (Reason.ACCEPTED, Reason.CLOSED):
        clear_trouble(tx, op, f"The provider now reports it as {overall}.")
