"""Indexes by which retention finds old scans and incidents without reading them all."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    only = sa.text("finished_at IS NOT NULL")
    op.create_index(
        "scans_to_purge", "scans", ["finished_at"], sqlite_where=only, postgresql_where=only
    )
    op.create_index("incidents_to_purge", "incidents", ["last_at"])
