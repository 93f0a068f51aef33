"""Notes which subjects were masked by the rules of 0.1.0. Workers mask them again afterwards."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import WHOLE

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("installation", sa.Column("remask_through", WHOLE))
    op.execute("UPDATE installation SET remask_through = (SELECT max(seq) FROM operations)")
