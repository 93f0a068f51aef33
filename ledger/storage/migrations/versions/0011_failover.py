"""Diversions, the warning about failover, and the mail that it leaves behind."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT, WHOLE, WORD, partial_index

revision = "0011"
down_revision = "0010"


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
        *(("cause", WORD), ("diverted_by", sa.Text()), ("diverted_why", sa.Text())),
        *(("trouble_since", MOMENT), ("kept_in_doubt", WHOLE), ("cost", WHOLE)),
    ):
        op.add_column("warnings", sa.Column(name, kind))
    op.add_column("envelopes", sa.Column("failover_seq", WHOLE))
    lane = ("app", "category", "provider", "state")
    partial_index("operations_not_carried", "operations", *lane, where="reason = 'not_carried'")
