"""When single sign-on last vouched for each user."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("users", sa.Column("vouched_at", MOMENT))
