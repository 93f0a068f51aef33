"""What a provider says of an email can name somebody who has been erased from it since."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ledger.core import Transaction
from ledger.formats.mentions import with_only
from ledger.model import Operation, Recipient


def without_the_erased(tx: Transaction, ops: Sequence[Operation], said: Any) -> Any:
    """Their address is no longer known, so only those that belong to these emails are kept."""
    if not any(op.redactions for op in ops):
        return said
    theirs = select(Recipient.address).where(Recipient.operation_seq.in_(op.seq for op in ops))
    senders = (op.sending_as or "" for op in ops if not op.erased_at or op.anonymous)
    return with_only({*tx.session.scalars(theirs), *senders}, said)
