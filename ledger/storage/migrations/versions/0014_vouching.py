"""When single sign-on last vouched for each user."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("users", sa.Column("vouched_at", sa.DateTime(timezone=True)))
