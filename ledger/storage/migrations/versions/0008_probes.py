"""What an account remembers of its probes, and of the hold that has just ended."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("replay_probes_next", "mailbox_refused"):
        op.add_column("accounts", sa.Column(name, sa.Boolean()))
    op.add_column("accounts", sa.Column("failed_late", sa.Text()))
    moments = (
        "signed_in_at",
        "failed_late_at",
        "probe_accepted_at",
        "lifted_at",
        "announced_since",
    )
    for name in moments:
        op.add_column("accounts", sa.Column(name, MOMENT))
