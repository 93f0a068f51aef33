"""An operation as a row of a list shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ledger.actions import Action, recommended
from ledger.core import Transaction
from ledger.limits.holds import Holds
from ledger.model import Operation
from ledger.operations.outlook import Outlook, outlook
from ledger.operations.steps import key_window_end


@dataclass(frozen=True)
class Listed:
    op: Operation
    outlook: Outlook
    step: Action | None  # the recommended one
    key_window_end: datetime | None  # of an operation in doubt, if its provider has keys


def listed(tx: Transaction, ops: Sequence[Operation]) -> list[Listed]:
    holds, steps = Holds(tx), _steps(tx, ops)
    return [
        Listed(
            op,
            outlook(op, holds),
            steps[op.seq],
            key_window_end(op, tx.provider(op.provider).abilities.key_window),
        )
        for op in ops
    ]


def _steps(tx: Transaction, ops: Sequence[Operation]) -> dict[int, Action | None]:
    """Unknowns that share an envelope and a standing share their step, which takes queries."""

    def likeness(op: Operation) -> object:
        if not op.in_doubt or op.chain_id:
            return op.seq
        standing = (op.next, op.reason, op.stop, op.erased_at, op.finding, op.finding_at)
        return op.envelope_seq or -op.seq, op.deadline <= tx.now, standing

    speakers = {likeness(op): op for op in ops}
    steps = {alike: recommended(tx, op) for alike, op in speakers.items()}
    return {op.seq: steps[likeness(op)] for op in ops}
