"""The kind and cause of each bounce, and the totals of delivery.

Earlier bounces keep their result and the provider's words. Their kind was never stored, so the
totals begin with the next email.
"""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT, WHOLE, WORD, partial_index

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("recipients", sa.Column("bounce", WORD))
    op.add_column("recipients", sa.Column("cause", WORD))
    op.add_column("recipients", sa.Column("arrived", sa.Boolean()))
    for name in ("bounce", "cause"):
        partial_index(f"recipients_by_{name}", "recipients", name, "operation_seq")
    op.add_column("installation", sa.Column("figures_since", MOMENT))
    op.execute("UPDATE installation SET figures_since = (SELECT max(created_at) FROM operations)")
    op.create_table(
        "fates",
        sa.Column("facet", WORD, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("fate", WORD, nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("facet", "day", "key", "provider", "fate", name="fates_pk"),
        sqlite_with_rowid=False,
    )
