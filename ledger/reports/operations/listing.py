"""An operation as a row of a list shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.assessing import assess_each
from ledger.evidence.assessment import Assessment
from ledger.limits.holds import Holds
from ledger.model import Lookup, Operation
from ledger.operations.outlook import Outlook, outlook
from ledger.operations.steps import key_window_end


@dataclass(frozen=True)
class Listed:
    op: Operation
    outlook: Outlook
    assessment: Assessment
    lookup: Lookup | None
    key_window_end: datetime | None  # of an operation in doubt, if its provider has keys


def listed(tx: Transaction, ops: Sequence[Operation]) -> list[Listed]:
    holds, seqs = Holds(tx), [op.seq for op in ops]
    assessments = assess_each(tx, seqs)
    theirs = tx.session.scalars(select(Lookup).where(Lookup.operation_seq.in_(seqs)))
    lookups = {lookup.operation_seq: lookup for lookup in theirs}
    return [
        Listed(
            op,
            outlook(op, holds),
            assessments[op.seq],
            lookups.get(op.seq),
            key_window_end(op, tx.provider(op.provider).abilities.key_window),
        )
        for op in ops
    ]
