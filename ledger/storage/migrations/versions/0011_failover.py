"""Diversions, the warning about failover, and the mail that it leaves behind."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

MOMENT = sa.DateTime(timezone=True)
WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
NOT_CARRIED = sa.text("reason = 'not_carried'")


def upgrade() -> None:
    op.create_table(
        "diversions",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("category", sa.Text()),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("since", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("seq", name="diversions_pk"),
        sqlite_autoincrement=True,
    )
    for name, kind in (
        *(("cause", sa.String(32)), ("diverted_by", sa.Text()), ("diverted_why", sa.Text())),
        *(("trouble_since", MOMENT), ("kept_in_doubt", WHOLE), ("cost", WHOLE)),
    ):
        op.add_column("warnings", sa.Column(name, kind))
    op.add_column("envelopes", sa.Column("failover_seq", WHOLE))
    op.create_index(
        "operations_not_carried",
        "operations",
        ["app", "category", "provider", "state"],
        sqlite_where=NOT_CARRIED,
        postgresql_where=NOT_CARRIED,
    )
