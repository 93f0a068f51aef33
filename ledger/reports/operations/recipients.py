"""Of each email in a list, the one recipient whom the person looking is after."""

from collections.abc import Sequence

from sqlalchemy import select

from ledger.core import Transaction
from ledger.formats.addresses import search_key
from ledger.formats.mailboxes import mailbox_at
from ledger.model import Operation, Recipient
from ledger.operations.search import Search
from ledger.operations.search.lines import Needles, named_recipients


def results_for(tx: Transaction, address: str, ops: Sequence[Operation]) -> dict[int, Recipient]:
    """By operation."""
    theirs = select(Recipient).where(Recipient.operation_seq.in_([op.seq for op in ops]))
    return {row.operation_seq: row for row in tx.session.scalars(theirs.filter_by(address=address))}


def sought_recipients(
    tx: Transaction, search: Search, ops: Sequence[Operation]
) -> dict[int, Recipient]:
    """By operation. None is given where the search fits all its recipients alike."""
    needles = Needles.of(search)
    shared = [op.seq for op in ops if op.recipient_count > 1]
    if not (shared and (search.is_by_recipient or needles.pieces)):
        return {}
    named = named_recipients(tx, shared)
    address, domain = search_key(search.recipient or ""), search_key(search.domain or "")

    def fit(recipient: Recipient) -> tuple[int, ...]:
        text = named[recipient.operation_seq][recipient.address]
        return (
            recipient.address == address,
            recipient.domain == domain.removeprefix("@"),
            mailbox_at(recipient.domain) is search.mailbox,
            bool(search.bounce) and recipient.bounce is search.bounce,
            bool(search.cause) and recipient.cause is search.cause,
            needles.in_recipients in text,
            sum(needle in text for needle in needles.anywhere),
        )

    theirs: dict[int, list[Recipient]] = {}
    query = select(Recipient).where(Recipient.operation_seq.in_(shared))
    for recipient in tx.session.scalars(query.order_by(Recipient.address)):
        theirs.setdefault(recipient.operation_seq, []).append(recipient)
    return {seq: max(all_, key=fit) for seq, all_ in theirs.items() if len(set(map(fit, all_))) > 1}
