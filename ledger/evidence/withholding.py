"""Mail that the ledger itself keeps from a suppressed recipient. That is never undone."""

from collections.abc import Mapping

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.moves import ban, move
from ledger.model import Operation, Recipient
from ledger.model.states import CERTAINLY_UNSENT, Ban, Event, Next, Reason, State, Step
from ledger.notifications import events
from ledger.providers.bounces import DeliveryCause
from ledger.providers.interface import Delivery
from ledger.providers.suppressions import Origin


def withhold(tx: Transaction, op: Operation, barred: Mapping[str, Origin], *, others: bool) -> None:
    """Any `others` still get it. With none, it is cancelled."""
    assert op.state in CERTAINLY_UNSENT, "an envelope in doubt is never edited"
    theirs = select(Recipient).filter_by(operation_seq=op.seq).where(Recipient.address.in_(barred))
    for recipient in tx.session.scalars(theirs):
        recipient.delivery, recipient.cause = Delivery.SUPPRESSED, DeliveryCause.SUPPRESSED
    for address in sorted(barred):
        op.withheld += 1
        events.announce_suppression(tx, op, address)
        tx.totals.note("withheld", op)
    facts = {"recipients": sorted(barred), "origins": [barred[a] for a in sorted(barred)]}
    if others:
        tx.record(op, Event.WITHHELD, facts=facts)
        return
    ban(op, Ban.SUPPRESSED)
    op.delivery = Delivery.SUPPRESSED
    move(tx, op, Step(State.CANCELLED, Next.NONE, Reason.SUPPRESSED), Event.WITHHELD, facts=facts)
