"""What the migrations after the first share. Stored ledgers were made by it: add, never alter."""

import sqlalchemy as sa
from alembic import op

MOMENT = sa.DateTime(timezone=True)
WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
WORD = sa.String(32)  # a member of an enumeration


def partial_index(
    name: str, table: str, *columns: str, where: str = "", unique: bool = False
) -> None:
    """Of the rows that match `where`: by default, those with the first column set."""
    only = sa.text(where or f"{columns[0]} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)
