"""Suppressions, and the recipients that an email has lost to one or to an erasure."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT, WHOLE, WORD, partial_index

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "suppressions",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("address", sa.Text()),
        sa.Column("origin", WORD, nullable=False),
        sa.Column("source_id", sa.Text()),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("actor", sa.Text()),
        sa.Column("why", sa.Text()),
        sa.Column("lifted_at", MOMENT),
        sa.PrimaryKeyConstraint("seq", name="suppressions_pk"),
        sa.UniqueConstraint("id", name="suppressions_id_unique"),
    )
    op.create_table(
        "listings",
        sa.Column("suppression_id", sa.Text(), nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("credential", sa.Text(), nullable=False),
        sa.Column("known_at", MOMENT, nullable=False),
        sa.Column("remote_id", sa.Text()),
        sa.Column("due_at", MOMENT),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("suppression_id", "provider", name="listings_pk"),
        sa.ForeignKeyConstraint(
            ["suppression_id"],
            ["suppressions.id"],
            name="listings_suppression_id_fk",
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "mirrors",
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("due_at", MOMENT, nullable=False),
        sa.Column("started_at", MOMENT),
        sa.Column("cursor", sa.Text()),
        sa.Column("read_whole", sa.Boolean(), nullable=False),
        sa.Column("finished_at", MOMENT),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("provider", name="mirrors_pk"),
    )
    op.create_index("listings_by_age", "listings", ["provider", "listed", "known_at"])
    partial_index("listings_to_write", "listings", "provider", "due_at", where="due_at IS NOT NULL")
    by_age, in_force = ("created_at", "seq"), "lifted_at IS NULL"
    partial_index("suppressions_in_force", "suppressions", *by_age, where=in_force)
    partial_index("suppressions_by_origin", "suppressions", "origin", *by_age, where=in_force)
    partial_index("suppressions_lifted", "suppressions", "lifted_at")
    for name in ("withheld", "redactions"):
        op.add_column("operations", sa.Column(name, WHOLE, nullable=False, server_default="0"))
