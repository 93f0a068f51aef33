"""Indexes for the searches that the delivery page links to."""

from alembic import op

from ledger.storage.migrations.parts import partial_index

revision = "0016"
down_revision = "0015"

UNREPORTED = "receipt IS NOT NULL AND coalesce(operations.delivery, 'sent') = 'sent'"
TROUBLED = "recipients.delivery NOT IN ('sent', 'delivered')"


def upgrade() -> None:
    op.create_index("operations_by_sender", "operations", ["sender", "seq"])
    partial_index("operations_by_fallback", "operations", "fallback_from", "seq")
    partial_index("operations_unreported", "operations", "seq", where=UNREPORTED)
    partial_index(
        "recipients_in_trouble", "recipients", "delivery", "operation_seq", where=TROUBLED
    )
