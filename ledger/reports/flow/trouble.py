"""The few facts that every page shows, in its badges and in the title of its tab."""

from dataclasses import dataclass

from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.model import Headcount
from ledger.model.states import Next
from ledger.sending.workers import live_workers
from ledger.warnings.senders import open_warnings


@dataclass(frozen=True)
class Trouble:
    stopped: bool  # no worker is alive, or a whole account is held
    for_people: int  # trial mail aside
    warnings: int


def trouble(tx: Transaction) -> Trouble:
    held = any(tx.account(name).hold for name in tx.ledger.providers)
    waiting = select(func.sum(Headcount.value)).filter_by(next=Next.PERSON, trial=False)
    return Trouble(
        stopped=held or not live_workers(tx),
        for_people=int(tx.connection.scalar(waiting) or 0),
        warnings=len(open_warnings(tx)),
    )
