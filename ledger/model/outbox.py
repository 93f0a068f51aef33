"""What the ledger tells others."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from ledger.model.base import Base, Seq, partial_index


class Message(Base):
    """A notice for people or an event for an app, on its way out over HTTP."""

    __tablename__ = "outbox"

    seq: Mapped[Seq]
    key: Mapped[str] = mapped_column(unique=True)  # makes each message once-only
    app: Mapped[str]  # empty for a notice
    type: Mapped[str]
    operation_seq: Mapped[int | None] = mapped_column(
        ForeignKey("operations.seq", ondelete="CASCADE")
    )
    body: Mapped[bytes | None]  # dropped once delivered
    created_at: Mapped[datetime]
    due_at: Mapped[datetime | None]  # None once delivered or given up
    tries: Mapped[int] = mapped_column(default=0)
    error: Mapped[str | None]  # of the latest try

    __table_args__ = (
        partial_index("outbox_to_deliver", "app", "due_at", where="due_at IS NOT NULL"),
        partial_index("outbox_failing", "app", "seq", where="error IS NOT NULL"),
        partial_index("outbox_of_operation", "operation_seq"),
        Index("outbox_to_purge", "created_at"),
    )
