"""Idempotency keys that are used again, and the Message-ID that the provider gives an email."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import WHOLE

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("operations", sa.Column("message_id", sa.Text()))
    op.create_table(
        "key_reuses",
        sa.Column("first_id", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("number", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("first_id", "content_hash", name="key_reuses_pk"),
    )
    op.create_index("key_reuses_in_order", "key_reuses", ["first_id", "number"], unique=True)
