"""What tells a restored ledger from an old copy of the database."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("installation", sa.Column("epoch", sa.Text()))
