"""Warnings as a manager reviews them: the likely cause, and what became of the mail."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Select, func, select

from ledger.core import Transaction
from ledger.errors import NotFoundError
from ledger.model import Operation, SenderWarning, Total
from ledger.model.states import CERTAINLY_UNSENT, Next

_TO_REVIEW = SenderWarning.closed_at.is_(None) | SenderWarning.acknowledged_at.is_(None)


class Fault(StrEnum):
    """Why the sender is refused, as far as the reply and the domain's status tell."""

    DOMAIN_NOT_ADDED = "domain_not_added"
    DOMAIN_NOT_VERIFIED = "domain_not_verified"
    KEY_LIMITED = "key_limited"
    TEST_SENDER = "test_sender"
    BAD_ADDRESS = "bad_address"
    RELAY = "relay"
    OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class Episode:
    warning: SenderWarning
    cause: Fault
    to_retry: int
    to_revive: int  # past its deadline
    delivered: int
    bounced: int
    resends: int
    duplicates: int

    @property
    def stranded(self) -> int:
        """Certainly unsent, and waiting for a person."""
        return self.to_retry + self.to_revive


def to_review(tx: Transaction, *, limit: int) -> list[Episode]:
    """Those that are open or unacknowledged. Open ones come first, then the newest."""
    order = (SenderWarning.closed_at.is_not(None), SenderWarning.seq.desc())
    return _episodes(tx, select(SenderWarning).where(_TO_REVIEW).order_by(*order).limit(limit))


def count_to_review(tx: Transaction) -> int:
    return tx.session.scalar(select(func.count()).where(_TO_REVIEW)) or 0


def history(tx: Transaction, *, before: int | None, limit: int) -> list[Episode]:
    """Those that are both closed and acknowledged, newest first."""
    return _page(tx, before, limit, ~_TO_REVIEW)


def all_episodes(tx: Transaction, *, before: int | None, limit: int) -> list[Episode]:
    return _page(tx, before, limit)


def episode(tx: Transaction, seq: int) -> Episode:
    warning = tx.session.get(SenderWarning, seq)
    if warning is None:
        raise NotFoundError("There is no such warning.")
    return _episode(tx, warning)


def cause_of(warning: SenderWarning) -> Fault:
    reason = warning.provider_reason.lower()
    if warning.provider == "smtp":
        return Fault.RELAY
    if "testing emails" in reason:
        return Fault.TEST_SENDER
    if "api key" in reason:
        return Fault.KEY_LIMITED
    if "`from`" in reason:
        return Fault.BAD_ADDRESS
    if warning.domain_status == "not_added" and "@" in warning.sender:
        return Fault.DOMAIN_NOT_ADDED
    return Fault.DOMAIN_NOT_VERIFIED if "not verified" in reason else Fault.OTHER


def _page(
    tx: Transaction, before: int | None, limit: int, *conditions: ColumnElement[bool]
) -> list[Episode]:
    query = select(SenderWarning).where(*conditions)
    if before is not None:
        query = query.where(SenderWarning.seq < before)
    return _episodes(tx, query.order_by(SenderWarning.seq.desc()).limit(limit))


def _episodes(tx: Transaction, query: Select[SenderWarning]) -> list[Episode]:
    return [_episode(tx, warning) for warning in tx.session.scalars(query).all()]


def _episode(tx: Transaction, warning: SenderWarning) -> Episode:
    prefix = f"warning.{warning.seq}."
    names = ("delivery.delivered", "delivery.bounced", "resend", "duplicate")
    counters = select(Total).where(Total.name.in_([prefix + name for name in names]))
    counts = {row.name.removeprefix(prefix): row.value for row in tx.session.scalars(counters)}
    delivered, bounced, resends, duplicates = (counts.get(name, 0) for name in names)
    stranded, late = tx.connection.execute(
        select(func.count(), func.count().filter(Operation.deadline <= tx.now)).where(
            Operation.warning_seq == warning.seq,
            Operation.next == Next.PERSON,
            Operation.state.in_(CERTAINLY_UNSENT),
        )
    ).one()
    return Episode(
        warning=warning,
        cause=cause_of(warning),
        to_retry=stranded - late,
        to_revive=late,
        delivered=delivered,
        bounced=bounced,
        resends=resends,
        duplicates=duplicates,
    )
