"""Whether a provider has yet to tell the time, without which nothing is replayed to it."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("clock_unchecked", sa.Boolean()))
