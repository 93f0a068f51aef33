"""Everything that the page of one operation shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import or_, select

from ledger.access.audit import Actor
from ledger.actions import ACTIONS
from ledger.actions.ownership import possible_owners
from ledger.core import Transaction
from ledger.evidence.acts import Act, Bar
from ledger.evidence.facts import first_twin
from ledger.evidence.requests import pending_requests, seals
from ledger.model import Operation, Recipient, ResendRequest, Scan
from ledger.model.states import Reason
from ledger.reports.operations.listing import Listed, listed
from ledger.reports.operations.trail import TimelineStep, timeline

MOST_RELATIVES = 50


class Relation(StrEnum):
    """What another operation is to this one."""

    ORIGINAL = auto()
    RESEND = auto()
    COPY = auto()
    VERSION = auto()
    REPLACEMENT = auto()
    REPLACED = auto()


@dataclass(frozen=True)
class OfferedAct:
    act: Act
    bar: Bar | Reason | None  # apart from the role of the person looking
    required: list[str]
    optional: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Dossier:
    row: Listed
    provider: str
    search_hint: str
    price: int  # of a resend
    recipients: list[Recipient]
    relatives: list[tuple[Relation, Operation]]
    twin: Operation | None
    request: ResendRequest | None
    approval: ResendRequest | None  # by which this resend or copy was made
    seal: str | None  # of the request and the evidence, for an approval to name
    scan: Scan | None
    offers: dict[Act, OfferedAct]
    owners: list[str]  # to whom it can be handed
    timeline: list[TimelineStep]


def dossier(tx: Transaction, actor: Actor, id: str) -> Dossier:
    op = tx.operation(id)
    [row], provider = listed(tx, [op]), tx.provider(op.provider)
    assessment, request = row.assessment, pending_requests(tx, [op.seq]).get(op.seq)
    recipients = select(Recipient).filter_by(operation_seq=op.seq).order_by(Recipient.address)
    resent_to = 1 if request and request.recipient else len(assessment.only_to)
    scan_seq = row.lookup and row.lookup.scan_seq
    return Dossier(
        row=row,
        provider=provider.title,
        search_hint=provider.search_hint(op.id),
        price=(resent_to or op.recipient_count) * provider.abilities.price,
        recipients=list(tx.session.scalars(recipients)),
        relatives=[(_relation(op, other), other) for other in _relatives(tx, op)],
        twin=first_twin(tx, op) if assessment.situation.twinned else None,
        request=request,
        approval=_approval(tx, op) if op.follows_id else None,
        seal=seals(tx, {op.seq: assessment})[op.seq] if request else None,
        scan=tx.session.get(Scan, scan_seq) if scan_seq else None,
        offers={
            act: OfferedAct(
                act,
                assessment.bar(act, actor.name),
                [*ACTIONS[act].required, *sorted(assessment.asks[act])],
                ACTIONS[act].optional,
            )
            for act in assessment.offered
        },
        owners=possible_owners(tx) if op.owner else [],
        timeline=timeline(tx, op),
    )


def _approval(tx: Transaction, op: Operation) -> ResendRequest | None:
    of_original = select(ResendRequest).join(Operation).where(Operation.id == op.follows_id)
    return tx.session.scalar(of_original.where(ResendRequest.resend_id == op.id))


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


def _relation(op: Operation, other: Operation) -> Relation:
    if op.chain_id and other.chain_id == op.chain_id:
        return Relation.RESEND if other.is_resend else Relation.ORIGINAL
    if other.known_as == op.known_as:
        return Relation.COPY if other.copy_of else Relation.ORIGINAL
    if op.lineage and other.lineage == op.lineage:
        return Relation.VERSION
    return Relation.REPLACEMENT if other.follows_id == op.id else Relation.REPLACED
