"""Reads the emails that a turn's webhooks may be about."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from ledger.core import Transaction
from ledger.model import Operation, Recipient, SeenWebhook
from ledger.providers.interface import Webhook

_SUBJECTS = (
    select(Operation, Recipient, SeenWebhook.id)
    .select_from(Operation)
    .outerjoin(Recipient)
    .outerjoin(
        SeenWebhook,
        (SeenWebhook.operation_seq == Operation.seq) & SeenWebhook.id.in_(bindparam("webhooks")),
    )
    .where(Operation.receipt.in_(bindparam("receipts")) | Operation.id.in_(bindparam("tags")))
)


class Subjects:
    def __init__(self, tx: Transaction, webhooks: Sequence[Webhook]) -> None:
        self.recipients: defaultdict[int, dict[str, Recipient]] = defaultdict(dict)
        self.seen: set[tuple[int, str | None]] = set()
        self._by_id: dict[str | None, Operation] = {}
        wanted = {
            "webhooks": [webhook.id for webhook in webhooks],
            "receipts": [webhook.receipt for webhook in webhooks],
            "tags": [webhook.operation_id or "" for webhook in webhooks],
        }
        for op, recipient, seen in tx.session.execute(_SUBJECTS, wanted) if webhooks else ():
            self._by_id[op.id] = op
            self.seen.add((op.seq, seen))
            if recipient:
                self.recipients[op.seq][recipient.address] = recipient
        self.by_receipt = {(op.provider, op.receipt): op for op in self._by_id.values()}

    def match(self, provider: str, webhook: Webhook) -> Operation | None:
        by_receipt = self.by_receipt.get((provider, webhook.receipt))
        return by_receipt or self._by_id.get(webhook.operation_id)
