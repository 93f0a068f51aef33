"""The index of words, which workers fill afterwards, and indexes for two filters."""

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import WHOLE, partial_index

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    numbered("search_spans", sa.Column("claim", sa.Text()))
    numbered("search_words", *map(required_text, ("app", "category", "words")))
    numbered("search_lines", required_text("lines"))
    partial_index("operations_by_delivery", "operations", "delivery", "seq")
    partial_index("operations_ever_in_doubt", "operations", "seq", where="doubt_since IS NOT NULL")


def numbered(table: str, *columns: sa.Column[str]) -> None:
    number = sa.Column("number", WHOLE, nullable=False, autoincrement=False)
    op.create_table(table, number, *columns, sa.PrimaryKeyConstraint("number", name=f"{table}_pk"))


def required_text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False)
