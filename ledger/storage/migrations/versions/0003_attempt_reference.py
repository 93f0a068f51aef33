"""A place for the id that a relay gives to an email."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import partial_index

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("reference", sa.Text()))
    partial_index("attempts_by_reference", "attempts", "reference")
