"""Indexes for the searches that the delivery page links to."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

UNREPORTED = "receipt IS NOT NULL AND coalesce(operations.delivery, 'sent') = 'sent'"
TROUBLED = "recipients.delivery NOT IN ('sent', 'delivered')"


def upgrade() -> None:
    op.create_index("operations_by_sender", "operations", ["sender", "seq"])
    for name, table, key, where in (
        ("by_fallback", "operations", ["fallback_from", "seq"], "fallback_from IS NOT NULL"),
        ("unreported", "operations", ["seq"], UNREPORTED),
        ("in_trouble", "recipients", ["delivery", "operation_seq"], TROUBLED),
    ):
        only = sa.text(where)
        op.create_index(f"{table}_{name}", table, key, sqlite_where=only, postgresql_where=only)
