"""Masks again the subjects that an earlier release stored, since its rules let codes through."""

from sqlalchemy import bindparam, select, update

from ledger.core import Transaction
from ledger.formats.masking import mask_subject
from ledger.model import Installation, Operation
from ledger.operations.search import index

_REWRITE = update(Operation).where(Operation.seq == bindparam("its_seq"))


def remask_old_subjects(tx: Transaction) -> bool:
    """The newest first, whose codes may still work. Returns whether there may be more."""
    last = tx.connection.scalar(select(Installation.remask_through))
    if last is None:
        return False
    old = select(Operation.seq, Operation.category, Operation.subject).where(Operation.seq <= last)
    rows = tx.connection.execute(old.order_by(Operation.seq.desc()).limit(index.SPAN)).all()
    changed = {
        seq: masked
        for seq, category, subject in rows
        if tx.settings.policy_for(category).hides_codes
        and (masked := mask_subject(subject)) != subject
    }
    for seq, masked in changed.items():
        tx.defer(_REWRITE, {"its_seq": seq, "subject": masked})
    index.forget(tx, changed)
    rest = rows[-1].seq - 1 if len(rows) == index.SPAN else None
    tx.connection.execute(update(Installation).values(remask_through=rest))
    return rest is not None
