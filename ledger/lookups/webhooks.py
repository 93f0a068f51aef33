"""Evidence that the provider volunteers: early, late, repeated, or about somebody else's mail."""

from collections.abc import Mapping

from sqlalchemy import select

from ledger.core import Ledger, Transaction
from ledger.errors import ForbiddenError
from ledger.evidence.deliveries import note_delivery
from ledger.evidence.receipts import Source, keep_receipt, note_message_id
from ledger.limits.accounts import note_failure_for_quota
from ledger.model import Operation, SeenWebhook
from ledger.model.states import Event
from ledger.notifications import events
from ledger.providers.interface import Webhook

LARGEST_WEBHOOK_BYTES = 1_000_000


def receive_webhook(ledger: Ledger, provider: str, body: bytes, headers: Mapping[str, str]) -> None:
    """Raises ForbiddenError unless the provider signed it."""
    webhooks = ledger.provider(provider).webhooks
    if webhooks is None:
        raise ForbiddenError("No provider of that name sends webhooks.")
    try:
        event = webhooks.verify(body, headers)
    except ForbiddenError:
        with ledger.write() as tx:
            tx.totals.count("webhooks.refused")
        raise
    with ledger.write() as tx:
        tx.account(provider).last_webhook_at = tx.now
        tx.totals.count("webhooks.accepted")
        if event and event.out_of_quota:  # whoever's email it was
            note_failure_for_quota(tx, provider, event)
        op = event and _match(tx, provider, event)
        if event and op and not tx.session.get(SeenWebhook, (op.seq, event.id)):
            tx.session.add(SeenWebhook(operation_seq=op.seq, id=event.id))
            _apply(tx, op, event)


def _match(tx: Transaction, provider: str, event: Webhook) -> Operation | None:
    by_receipt = tx.session.scalar(
        select(Operation).filter_by(receipt=event.receipt, provider=provider)
    )
    if by_receipt or event.operation_id is None:
        return by_receipt
    return tx.session.scalar(select(Operation).filter_by(id=event.operation_id))


def _apply(tx: Transaction, op: Operation, event: Webhook) -> None:
    keep_receipt(tx, op, event.receipt, Source.WEBHOOK)
    if op.receipt != event.receipt:
        return  # about a duplicate, whose fate is not this email's
    note_message_id(op, event.message_id)
    if event.delivery:
        note_delivery(tx, op, event.delivery, recipients=event.recipients, detail=event.detail)
    else:
        tx.record(op, Event.DELIVERY, facts={"delivery": event.type.removeprefix("email.")})
    events.forward(tx, op, id=event.id, type=event.type, at=event.at or tx.now, data=event.data)
