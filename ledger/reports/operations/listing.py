"""An operation as a row of a list shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ledger.actions import Action, recommended
from ledger.core import Transaction
from ledger.explain import Outlook, outlook
from ledger.limits.holds import Holds
from ledger.model import Operation
from ledger.sending.steps import key_window_end


@dataclass(frozen=True)
class Listed:
    op: Operation
    outlook: Outlook
    step: Action | None  # the recommended one
    key_window_end: datetime | None  # of an operation in doubt, if its provider has keys


def listed(tx: Transaction, ops: Iterable[Operation]) -> list[Listed]:
    holds = Holds(tx)
    return [
        Listed(
            op,
            outlook(tx, op, holds),
            recommended(tx, op),
            key_window_end(op, tx.provider(op.provider).abilities.key_window),
        )
        for op in ops
    ]
