"""Everything that the page of one operation shows."""

from dataclasses import dataclass

from sqlalchemy import or_, select

from ledger.access.audit import Actor
from ledger.actions import ACTIONS, Action
from ledger.actions.approval import pending_request
from ledger.core import Transaction
from ledger.limits.spend import price_of
from ledger.model import Operation, Recipient, ResendRequest, Scan
from ledger.model.states import CERTAINLY_UNSENT, Next, Reason
from ledger.reports.operations.listing import Listed, listed
from ledger.reports.operations.selections import fields_to_fill
from ledger.reports.operations.trail import TimelineStep, timeline

MOST_RELATIVES = 50


@dataclass(frozen=True)
class Offer:
    action: Action
    refusal: str | None
    fields: list[str]


@dataclass(frozen=True, kw_only=True)
class Dossier:
    row: Listed
    provider: str
    search_hint: str
    price: int
    recipients: list[Recipient]
    relatives: list[tuple[str, Operation]]  # each with what it is to this one
    request: ResendRequest | None
    scan: Scan | None
    offers: dict[str, Offer]
    timeline: list[TimelineStep]


def dossier(tx: Transaction, actor: Actor, id: str) -> Dossier:
    op = tx.operation(id)
    [row], provider = listed(tx, [op]), tx.provider(op.provider)
    recipients = select(Recipient).filter_by(operation_seq=op.seq).order_by(Recipient.address)
    return Dossier(
        row=row,
        provider=provider.title,
        search_hint=provider.search_hint(op.id),
        price=price_of(tx, op),
        recipients=list(tx.session.scalars(recipients)),
        relatives=[(_relation(op, other), other) for other in _relatives(tx, op)],
        request=pending_request(tx, op),
        scan=tx.session.get(Scan, op.scan_seq) if op.scan_seq else None,
        offers={
            action.name: Offer(
                action, action.refusal(tx, op, actor), fields_to_fill(tx, action, [op])
            )
            for action in _relevant_actions(op)
        },
        timeline=timeline(tx, op),
    )


def _relevant_actions(op: Operation) -> list[Action]:
    """Those that a person might look for, whether or not they are allowed."""
    names = ["approve", "decline"] if op.reason is Reason.AWAITING_APPROVAL else []
    if op.in_doubt:
        names += ["look_up", "replay", "record_receipt", "request_resend", "retry"]
    elif op.state in CERTAINLY_UNSENT:
        names += ["retry", "revive"]
    else:
        names += ["request_resend"]
    if op.next is Next.PERSON:
        names += ["request_token", "claim", "hand_over"]
    if op.next is Next.PERSON or op.in_doubt:
        names += ["close"]
    return [ACTIONS[name] for name in (*names, "cancel", "note")]


def _relatives(tx: Transaction, op: Operation) -> list[Operation]:
    ties = [Operation.follows_id == op.id] + [
        column == value
        for column, value in (
            (Operation.id, op.follows_id),
            (Operation.chain_id, op.chain_id),
            (Operation.lineage, op.lineage),
        )
        if value
    ]
    query = select(Operation).where(or_(*ties), Operation.seq != op.seq)
    return list(tx.session.scalars(query.order_by(Operation.seq).limit(MOST_RELATIVES)))


def _relation(op: Operation, other: Operation) -> str:
    if op.chain_id and other.chain_id == op.chain_id:
        return "Resend" if other.is_resend else "Original"
    if op.lineage and other.lineage == op.lineage:
        return f"Version {other.version}{', resent' if other.is_resend else ''}"
    return "Replaced by" if other.follows_id == op.id else "Replaces"
