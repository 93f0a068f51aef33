"""A place for the id that a relay gives to an email."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("reference", sa.Text(), nullable=True))
    is_set = sa.text("reference IS NOT NULL")
    op.create_index(
        "attempts_by_reference",
        "attempts",
        ["reference"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
