"""A sender's warning is about its domain, and its cause and its end are data."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import WHOLE, WORD, partial_index

revision = "0007"
down_revision = "0006"

MOST_SENDERS = 10
# How format 1 told a cause: by the first of these that the provider's message holds.
FAULTS = {
    "testing emails": "test_sender",
    "api key": "key_limited",
    "`from`": "bad_address",
    "not verified": "domain",
}
CLOSINGS = {"The sender works again.": "recovered", "Its domain is verified.": "domain_verified"}


def upgrade() -> None:
    op.drop_index("warnings_open", "warnings")
    for name, kind in (
        *(("kind", WORD), ("subject", sa.Text()), ("emails", WHOLE), ("fault", WORD)),
        *(("closed_by", sa.Text()), ("closing_note", sa.Text())),
        *(("senders", sa.JSON()), ("still_refused", sa.JSON())),
        *(("domain_can_send", sa.Boolean()), ("failing_records", sa.JSON())),
    ):
        op.add_column("warnings", sa.Column(name, kind))
    continued = _convert()
    with op.batch_alter_table("warnings") as warnings:
        warnings.drop_column("sender")
        warnings.alter_column("closed_because", type_=WORD)
        for name in ("kind", "subject", "emails"):
            warnings.alter_column(name, nullable=False)
    key = ("kind", "provider", "subject")
    partial_index("warnings_open", "warnings", *key, where="closed_at IS NULL", unique=True)
    _list_refused_fallbacks(continued)


def _convert() -> list[dict[str, Any]]:
    """Of a domain's open warnings the oldest stays open. The others keep their mail and notes.

    Returns each address that was being refused, with the warning that now stands for it.
    """
    connection = op.get_bind()
    warnings = sa.Table("warnings", sa.MetaData(), autoload_with=connection)
    rows = connection.execute(warnings.select().order_by(warnings.c.seq)).all()
    changes = {row.seq: _converted(row) for row in rows}
    oldest: dict[tuple[str, str], int] = {}
    continued = []
    for row in (row for row in rows if row.closed_at is None):
        seq = oldest.setdefault((row.provider, changes[row.seq]["subject"]), row.seq)
        continued.append({"warning": seq, "provider": row.provider, "sender": row.sender})
        if seq != row.seq:
            changes[row.seq] |= {"closed_at": row.last_seen_at, "closed_because": "merged"}
            senders = [*changes[seq]["senders"], row.sender][:MOST_SENDERS]
            changes[seq] |= {"senders": senders, "still_refused": senders}
    for seq, values in changes.items():
        connection.execute(warnings.update().filter_by(seq=seq).values(values))
    op.execute(
        "UPDATE warnings SET emails = "
        "(SELECT count(*) FROM operations WHERE warning_seq = warnings.seq)"
    )
    op.execute("UPDATE warnings SET emails = saved WHERE emails < saved")  # its mail was purged
    return continued


def _converted(row: sa.Row[Any]) -> dict[str, Any]:
    senders = [row.sender] if "@" in row.sender else []
    faults = (fault for words, fault in FAULTS.items() if words in row.provider_reason.lower())
    return {
        "kind": "sender",
        "subject": row.sender.rpartition("@")[2] if senders else "",
        "senders": senders,
        "still_refused": senders,
        "fault": "barred" if row.provider == "smtp" else next(faults, "other"),
        "domain_can_send": row.domain_status and row.domain_status == "verified",
        "failing_records": [],
        "closed_because": CLOSINGS.get(row.closed_because),
    }


def _list_refused_fallbacks(continued: list[dict[str, Any]]) -> None:
    op.create_table(
        "also_warned",
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("warning_seq", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("operation_seq", "warning_seq", name="also_warned_pk"),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name="also_warned_operation_seq_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["warning_seq"], ["warnings.seq"], name="also_warned_warning_seq_fk"
        ),
    )
    op.create_index("also_warned_by", "also_warned", ["warning_seq"])
    stranded = sa.text(
        "INSERT INTO also_warned (operation_seq, warning_seq) SELECT seq, :warning FROM operations "
        "WHERE warning_seq IS NOT NULL AND next = 'person' AND reason = 'sender_refused' "
        "AND provider = :provider AND lower(fallback_from) = :sender"
    )
    if continued:
        op.get_bind().execute(stranded, continued)
    op.execute(
        "UPDATE warnings SET emails = emails + (SELECT count(*) FROM also_warned "
        "JOIN operations ON operations.seq = operation_seq "
        "WHERE also_warned.warning_seq = warnings.seq AND operations.warning_seq <> warnings.seq)"
    )
