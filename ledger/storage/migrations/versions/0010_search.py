"""The index of words, which workers fill afterwards, and indexes for two filters."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    numbered("search_spans", sa.Column("claim", sa.Text()))
    numbered("search_words", *map(required_text, ("app", "category", "words")))
    numbered("search_lines", required_text("lines"))
    index_where_set("operations_by_delivery", "delivery", ["delivery", "seq"])
    index_where_set("operations_ever_in_doubt", "doubt_since", ["seq"])


def numbered(table: str, *columns: sa.Column[str]) -> None:
    number = sa.Column("number", WHOLE, nullable=False, autoincrement=False)
    op.create_table(table, number, *columns, sa.PrimaryKeyConstraint("number", name=f"{table}_pk"))


def required_text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False)


def index_where_set(name: str, column: str, key: list[str]) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, "operations", key, sqlite_where=is_set, postgresql_where=is_set)
