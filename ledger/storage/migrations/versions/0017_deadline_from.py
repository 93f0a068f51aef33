"""When a policy's deadline began to count. Mail that is already stored keeps its deadline."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("operations", sa.Column("deadline_from", MOMENT))
