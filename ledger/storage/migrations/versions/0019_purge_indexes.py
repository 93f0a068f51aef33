"""Indexes by which retention finds old scans and incidents without reading them all."""

from alembic import op

from ledger.storage.migrations.parts import partial_index

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    partial_index("scans_to_purge", "scans", "finished_at")
    op.create_index("incidents_to_purge", "incidents", ["last_at"])
