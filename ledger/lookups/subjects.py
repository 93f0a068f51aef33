"""Reads the emails that a turn's webhooks may be about.

Most webhooks only tell how settled mail is getting on, which moves no operation. A turn that has
no others reads its emails as plain rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Select, bindparam, select

from ledger.core import Transaction
from ledger.model import Operation, Recipient, SeenWebhook
from ledger.providers.interface import Delivery, Webhook
from ledger.storage.plain import Plain

_Subject = tuple[Operation, Recipient | None, str | None]  # with a webhook that it has had

_OPERATION = Plain(
    Operation,
    *(Operation.seq, Operation.id, Operation.created_at, Operation.app, Operation.category),
    *(Operation.trial, Operation.chain_id, Operation.copy_of, Operation.redactions),
    *(Operation.sender, Operation.fallback_from, Operation.recipient_count, Operation.erased_at),
    *(Operation.state, Operation.reason, Operation.due_at, Operation.incident_seq),
    *(Operation.provider, Operation.receipt, Operation.message_id, Operation.warning_seq),
    *(Operation.delivery, Operation.unnamed_delivery),
)
_RECIPIENT = Plain(
    Recipient,
    *(Recipient.operation_seq, Recipient.address, Recipient.domain),
    *(Recipient.delivery, Recipient.bounce, Recipient.cause, Recipient.arrived),
)


def _query(*wanted: Any) -> Select[*tuple[Any, ...]]:
    its_webhook = (SeenWebhook.operation_seq == Operation.seq) & SeenWebhook.id.in_(
        bindparam("webhooks")
    )
    return (
        select(*wanted, SeenWebhook.id)
        .select_from(Operation)
        .outerjoin(Recipient)
        .outerjoin(SeenWebhook, its_webhook)
        .where(Operation.receipt.in_(bindparam("receipts")) | Operation.id.in_(bindparam("tags")))
    )


_WHOLE = _query(Operation, Recipient)
_PLAIN = _query(*_OPERATION.columns, *_RECIPIENT.columns)


class Subjects:
    def __init__(self, tx: Transaction, webhooks: Sequence[Webhook]) -> None:
        self.recipients: defaultdict[int, dict[str, Recipient]] = defaultdict(dict)
        self.seen: set[tuple[int, str | None]] = set()
        self._by_id: dict[str | None, Operation] = {}
        for op, recipient, seen in _read(tx, webhooks) if webhooks else ():
            self._by_id[op.id] = op
            self.seen.add((op.seq, seen))
            if recipient:
                self.recipients[op.seq][recipient.address] = recipient
        self.by_receipt = {(op.provider, op.receipt): op for op in self._by_id.values()}

    def match(self, provider: str, webhook: Webhook) -> Operation | None:
        by_receipt = self.by_receipt.get((provider, webhook.receipt))
        return by_receipt or self._by_id.get(webhook.operation_id)


def _read(tx: Transaction, webhooks: Sequence[Webhook]) -> Iterable[_Subject]:
    wanted = {
        "webhooks": [webhook.id for webhook in webhooks],
        "receipts": [webhook.receipt for webhook in webhooks],
        "tags": [webhook.operation_id or "" for webhook in webhooks],
    }
    if not any(webhook.delivery is Delivery.FAILED for webhook in webhooks):
        found = _read_plainly(tx, wanted)
        if all(_is_settled(op) for op, _, _ in found):
            tx.watch(row for op, recipient, _ in found for row in (op, recipient) if row)
            return found
    return tx.session.execute(_WHOLE, wanted)


def _read_plainly(tx: Transaction, wanted: Mapping[str, list[str]]) -> list[_Subject]:
    split = len(_OPERATION.columns)
    return [
        (_OPERATION(row), _RECIPIENT(row[split:]) if row[split] else None, row[-1])
        for row in tx.tuples(_PLAIN, **wanted)
    ]


def _is_settled(op: Operation) -> bool:
    """So that nothing but a failure could move it, or bear on another email."""
    has_history = op.incident_seq or op.chain_id or op.redactions or op.erased_at
    has_failed = Delivery.FAILED in (op.delivery, op.unnamed_delivery)
    return op.receipt is not None and not (has_history or has_failed)
