"""The records of people settling what the machine could not: incidents, requests and runs."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from ledger.model.base import Base, OfOperation, Seq, partial_index
from ledger.model.states import Reason


class Cause(StrEnum):
    """What an incident's operations have in common, most pressing first."""

    UNKNOWN = "unknown"
    FAILED = "failed"  # accepted, then reported failed or denied
    SENDER_REFUSED = "sender_refused"
    REJECTED = "rejected"
    EXPIRED = "expired"


class Incident(Base):
    """Operations that ran into the same trouble at about the same time."""

    __tablename__ = "incidents"

    seq: Mapped[Seq]
    cause: Mapped[Cause]
    trial: Mapped[bool]
    opened_at: Mapped[datetime]
    last_at: Mapped[datetime]

    __table_args__ = (Index("incidents_to_join", "cause", "last_at"),)


class Scan(Base):
    """One walk back through the provider's list, on behalf of every operation enrolled in it."""

    __tablename__ = "scans"

    seq: Mapped[Seq]
    provider: Mapped[str]
    operations: Mapped[int]
    started_at: Mapped[datetime]
    oldest: Mapped[datetime]  # the span to cover
    newest: Mapped[datetime]
    cursor: Mapped[str | None]
    shortcut: Mapped[str | None]  # the receipt last used to skip mail that cannot matter
    shortcut_after: Mapped[datetime | None]  # it is sound only if created later than this
    oldest_receipt_at: Mapped[datetime | None]  # of our own mail among what was listed
    may_skip: Mapped[bool] = mapped_column(default=True)
    reached: Mapped[datetime | None]
    listed_all: Mapped[bool] = mapped_column(default=False)
    candidates: Mapped[list[str]]  # receipts whose tag is still to be read
    listed: Mapped[int] = mapped_column(default=0)
    checked: Mapped[int] = mapped_column(default=0)
    found: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    gap: Mapped[str | None]  # why the scan cannot vouch for the whole span
    resume_at: Mapped[datetime]  # also keeps other workers off while a request is out
    finished_at: Mapped[datetime | None]

    __table_args__ = (
        partial_index("scans_running", "provider", where="finished_at IS NULL", unique=True),
    )


class Evidence(StrEnum):
    """Grounds for a resend, weakest first."""

    MANUAL_CHECK = "manual_check"
    ABSENT = "absent"
    FAILED = "failed"


class Verdict(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    DECLINED = "declined"
    LAPSED = "lapsed"
    OVERTAKEN = "overtaken"  # by a receipt, a cancel or a correction


class ResendRequest(Base):
    __tablename__ = "resend_requests"

    seq: Mapped[Seq]
    operation_seq: Mapped[OfOperation]
    requested_by: Mapped[str]
    requested_at: Mapped[datetime]
    lapses_at: Mapped[datetime]
    reason: Mapped[str]
    interrupted: Mapped[Reason]  # what the operation goes back to if no resend comes of it
    evidence: Mapped[Evidence]
    manual_check: Mapped[str | None]
    verdict: Mapped[Verdict]
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    resend_id: Mapped[str | None]

    __table_args__ = (
        partial_index(
            "resend_requests_live",
            "operation_seq",
            where="verdict IN ('pending', 'approved')",
            unique=True,
        ),
        Index("resend_requests_of_operation", "operation_seq"),
        Index("resend_requests_to_lapse", "verdict", "lapses_at"),
    )


class RunStatus(StrEnum):
    PREVIEW = "preview"
    RUNNING = "running"
    STOPPED = "stopped"
    DONE = "done"


class Run(Base):
    """One action applied to a frozen selection of operations, in the background."""

    __tablename__ = "runs"

    seq: Mapped[Seq]
    action: Mapped[str]
    actor: Mapped[str]
    as_recommended: Mapped[bool]  # only where the action is the operation's recommended step
    form: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]
    status: Mapped[RunStatus]
    total: Mapped[int]
    acted: Mapped[int] = mapped_column(default=0)
    skipped: Mapped[int] = mapped_column(default=0)
    cursor: Mapped[int] = mapped_column(default=0)  # the last operation dealt with

    __table_args__ = (Index("runs_by_status", "status", "seq"), {"sqlite_autoincrement": True})


class RunItem(Base):
    __tablename__ = "run_items"

    run_seq: Mapped[int] = mapped_column(
        ForeignKey("runs.seq", ondelete="CASCADE"), primary_key=True
    )
    operation_seq: Mapped[OfOperation] = mapped_column(primary_key=True)
    skipped_because: Mapped[str | None]

    __table_args__ = (Index("run_items_of_operation", "operation_seq"),)
