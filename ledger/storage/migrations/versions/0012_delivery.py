"""The kind and cause of each bounce, and the totals of delivery.

Earlier bounces keep their result and the provider's words. Their kind was never stored, so the
totals begin with the next email.
"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("recipients", sa.Column("bounce", sa.String(32)))
    op.add_column("recipients", sa.Column("cause", sa.String(32)))
    op.add_column("recipients", sa.Column("arrived", sa.Boolean()))
    for name in ("bounce", "cause"):
        known = sa.text(f"{name} IS NOT NULL")
        op.create_index(
            f"recipients_by_{name}",
            "recipients",
            [name, "operation_seq"],
            sqlite_where=known,
            postgresql_where=known,
        )
    op.add_column("installation", sa.Column("figures_since", sa.DateTime(timezone=True)))
    op.execute("UPDATE installation SET figures_since = (SELECT max(created_at) FROM operations)")
    op.create_table(
        "fates",
        sa.Column("facet", sa.String(32), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("fate", sa.String(32), nullable=False),
        sa.Column("value", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.PrimaryKeyConstraint("facet", "day", "key", "provider", "fate", name="fates_pk"),
        sqlite_with_rowid=False,
    )
