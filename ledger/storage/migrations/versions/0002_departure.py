"""A place for a ledger to say that it has moved."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "departure",
        sa.Column("destination", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("destination", name="departure_pk"),
    )
