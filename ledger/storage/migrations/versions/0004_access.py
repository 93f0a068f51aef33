"""Single sign-on, forms that act once, and the key by which an audited action came."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("users") as users:
        users.alter_column("password_hash", existing_type=sa.Text(), nullable=True)
        for name in ("issuer", "subject", "namesake", "merged_into"):
            users.add_column(sa.Column(name, sa.Text()))
        users.add_column(sa.Column("ungrouped_at", MOMENT))
    op.create_index("users_by_identity", "users", ["issuer", "subject"], unique=True)
    op.add_column("logins", sa.Column("issuer", sa.Text()))
    op.add_column("audit", sa.Column("key_prefix", sa.Text()))
    op.create_table(
        "posted_forms",
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("answer", sa.JSON()),
        sa.PrimaryKeyConstraint("login", "fingerprint", name="posted_forms_pk"),
        sa.ForeignKeyConstraint(
            ["login"], ["logins.token_hash"], name="posted_forms_login_fk", ondelete="CASCADE"
        ),
    )
