"""Lookups, cases and incidents' members get tables of their own, and facts replace sentences."""

import hashlib
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from ledger.storage.migrations.parts import MOMENT, WHOLE, WORD, partial_index

revision = "0005"
down_revision = "0004"


# How format 1 began its sentence for each cause of an inconclusive lookup.
GAPS = {
    "%offers no lookup%": "no_lookup",
    "The Resend key can send but not read%": "no_access",
    "Resend refused the key%": "no_access",
    "Its recipients have been erased%": "recipients_erased",
    "% keeps only % days%": "past_retention",
    "%nother email of its batch was accepted%": "batch_accepted",
    "The API key has changed%": "key_changed",
    "Our clock%": "clocks_differ",
    "The provider does not know the receipt%": "receipt_denied",
    "The lookup raised%": "internal_error",
    "%Look it up again%": "list_unsteady",
}


def of_operation(table: str) -> sa.Column[int]:
    name = f"{table}_operation_seq_fk"
    key = sa.ForeignKey("operations.seq", name=name, ondelete="CASCADE")
    return sa.Column("operation_seq", WHOLE, key, nullable=False, autoincrement=False)


def gap_of(column: str) -> str:
    cases = " ".join(f"WHEN {column} LIKE '{words}' THEN '{gap}'" for words, gap in GAPS.items())
    return f"CASE {cases} ELSE 'read_failed' END"


def flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade() -> None:
    move_lookups()
    open_cases()
    add_columns()
    separate_bans()
    take_back_unnamed_failures()
    attribute_deliveries()
    prove_batches()
    find_likenesses()
    end_spent_approvals()


def move_lookups() -> None:
    op.create_table(
        "lookups",
        of_operation("lookups"),
        sa.Column("due_at", MOMENT),
        sa.Column("scan_seq", WHOLE),
        sa.Column("times", WHOLE, nullable=False),
        sa.Column("finding", WORD),
        sa.Column("gap", WORD),
        sa.Column("detail", sa.Text()),
        sa.Column("ended_at", MOMENT),
        sa.Column("claimed_receipt", sa.Text()),
        sa.PrimaryKeyConstraint("operation_seq", name="lookups_pk"),
    )
    op.execute(f"""
        INSERT INTO lookups (operation_seq, due_at, scan_seq, times, finding, gap, detail, ended_at)
        SELECT seq, lookup_due_at, scan_seq, lookups, finding,
            CASE WHEN finding = 'inconclusive' THEN {gap_of("finding_note")} END,
            CASE WHEN finding = 'inconclusive' THEN finding_note END, finding_at
        FROM operations
        WHERE lookup_due_at IS NOT NULL OR scan_seq IS NOT NULL OR finding IS NOT NULL
    """)
    op.execute("UPDATE lookups SET detail = NULL WHERE gap NOT IN ('read_failed', 'no_access')")
    for name, columns in {
        "lookups_due": ["due_at"],
        "lookups_in_scan": ["scan_seq"],
        "lookups_by_finding": ["finding", "operation_seq"],
        "lookups_by_claim": ["claimed_receipt"],
    }.items():
        partial_index(name, "lookups", *columns)
    for index in ("operations_to_look_up", "operations_in_scan", "operations_by_finding"):
        op.drop_index(index)
    for column in ("lookup_due_at", "scan_seq", "lookups", "finding", "finding_at", "finding_note"):
        op.drop_column("operations", column)

    op.drop_index("scans_running")
    op.alter_column("scans", "gap", new_column_name="detail")
    for added in (sa.Column("gap", WORD), flag("urgent"), flag("checks_tags")):
        op.add_column("scans", added)
    op.execute(f"UPDATE scans SET gap = {gap_of('detail')} WHERE detail IS NOT NULL")
    running = "finished_at IS NULL"
    partial_index("scans_running", "scans", "provider", "urgent", where=running, unique=True)


def open_cases() -> None:
    """Of mail in an incident, from its trail: when and why it stopped, and who has it."""
    incident = sa.ForeignKey(
        "incidents.seq", name="incident_members_incident_seq_fk", ondelete="CASCADE"
    )
    op.create_table(
        "incident_members",
        sa.Column("incident_seq", WHOLE, incident, nullable=False),
        of_operation("incident_members"),
        sa.PrimaryKeyConstraint("incident_seq", "operation_seq", name="incident_members_pk"),
    )
    op.create_table(
        "cases",
        of_operation("cases"),
        sa.Column("newest_seq", WHOLE, nullable=False),
        sa.Column("stopped_because", WORD),
        sa.Column("assignee", sa.Text()),
        sa.PrimaryKeyConstraint("operation_seq", name="cases_pk"),
    )
    op.execute("""
        INSERT INTO incident_members (incident_seq, operation_seq)
        SELECT incident_seq, operations.seq FROM operations
        JOIN incidents ON incidents.seq = incident_seq WHERE incident_seq IS NOT NULL
    """)
    op.execute("""
        INSERT INTO cases (operation_seq, newest_seq, stopped_because, assignee)
        SELECT seq,
            coalesce((
                SELECT newest.seq FROM operations newest
                WHERE newest.created_at <= (
                    SELECT min(at) FROM trail WHERE operation_seq = operations.seq
                    AND event IN ('attempt_ended', 'stopped', 'restored')
                )
                ORDER BY newest.created_at DESC, newest.seq DESC LIMIT 1
            ), seq),
            (
                SELECT reason FROM trail WHERE operation_seq = operations.seq AND due_at IS NULL
                AND reason NOT IN (
                    'awaiting_approval', 'awaiting_token', 'resent', 'in_flight', 'accepted'
                )
                ORDER BY trail.seq DESC LIMIT 1
            ),
            CASE WHEN EXISTS (
                SELECT 1 FROM trail WHERE operation_seq = operations.seq AND event = 'assigned'
            ) THEN owner END
        FROM operations WHERE incident_seq IS NOT NULL
    """)
    op.create_index("incident_members_of_operation", "incident_members", ["operation_seq"])
    op.drop_index("operations_in_incident")
    op.drop_column("resend_requests", "interrupted")


def add_columns() -> None:
    added: dict[str, list[sa.Column[Any]]] = {
        "operations": [
            sa.Column("copy_of", sa.Text()),
            sa.Column("likeness", WHOLE),
            sa.Column("unnamed_delivery", WORD),
        ],
        "trail": [sa.Column("facts", sa.JSON())],
        "envelopes": [sa.Column("acceptance", WORD)],
        "accounts": [sa.Column("untagged_receipt", sa.Text())],
        "resend_requests": [
            sa.Column("recipient", sa.Text()),
            flag("despite_twin"),
            sa.Column("sent_back_at", MOMENT),
        ],
        "runs": [sa.Column("asks", sa.JSON(), nullable=False, server_default="[]")],
        "run_items": [sa.Column("seen", sa.Text()), flag("acted")],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    in_doubt = "doubt_since IS NOT NULL AND receipt IS NULL"
    partial_index("operations_in_doubt", "operations", "envelope_seq", where=in_doubt)
    partial_index("operations_as_copy", "operations", "copy_of")
    on_cards = ("incident_seq", "category", "owner")
    partial_index("operations_on_cards", "operations", *on_cards, where="owner IS NOT NULL")


def separate_bans() -> None:
    """A request for a token can now be taken back, so the ban that it overwrote returns."""
    op.alter_column("operations", "stop", new_column_name="ban")
    op.execute("""
        UPDATE operations SET ban = (
            SELECT CASE event WHEN 'resend_approved' THEN 'resent' ELSE event END FROM trail
            WHERE operation_seq = operations.seq
            AND event IN ('withdrawn', 'closed', 'restored', 'resend_approved')
            ORDER BY trail.seq DESC LIMIT 1
        )
        WHERE ban = 'awaiting_token'
    """)


def take_back_unnamed_failures() -> None:
    """Format 1 gave a failure that named nobody to every recipient, though most may have it."""
    listed = "replace(note, ':', ',') || ','"
    op.execute(f"""
        UPDATE recipients SET delivery = NULL
        WHERE delivery = 'failed' AND operation_seq IN (
            SELECT seq FROM operations WHERE delivery = 'failed' AND recipient_count > 1
        ) AND NOT EXISTS (
            SELECT 1 FROM trail
            WHERE trail.operation_seq = recipients.operation_seq AND note LIKE 'Failed to %'
            AND replace({listed}, ' ' || address || ',', '') != {listed}
        )
    """)


def attribute_deliveries() -> None:
    """A result that none of its recipients has was reported without a name."""
    op.execute("""
        UPDATE operations SET unnamed_delivery = delivery
        WHERE recipient_count > 1 AND delivery IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM recipients
            WHERE operation_seq = operations.seq AND recipients.delivery = operations.delivery
        )
    """)
    op.execute("""
        UPDATE operations SET unnamed_delivery = 'delivered'
        WHERE recipient_count > 1 AND delivery = 'failed' AND EXISTS (
            SELECT 1 FROM trail WHERE operation_seq = operations.seq AND note = 'It is delivered.'
        )
    """)


def prove_batches() -> None:
    """A receipt for one member of a batch in doubt shows that the batch was accepted."""
    connection = op.get_bind()
    in_doubt = sa.text("""
        SELECT seq, member_seqs FROM envelopes WHERE seq IN (
            SELECT envelope_seq FROM operations
            WHERE doubt_since IS NOT NULL AND receipt IS NULL AND NOT restored
        )
    """).columns(member_seqs=sa.JSON)
    unchecked = sa.text("""
        SELECT read_back_at IS NULL AND EXISTS (
            SELECT 1 FROM trail
            WHERE operation_seq = operations.seq AND note LIKE 'Found by hand, not checked%'
        )
        FROM operations WHERE seq IN :members AND receipt IS NOT NULL
    """).bindparams(sa.bindparam("members", expanding=True))
    for seq, members in connection.execute(in_doubt).all():
        if witnesses := connection.scalars(unchecked, {"members": members}).all():
            connection.execute(
                sa.text("UPDATE envelopes SET acceptance = :acceptance WHERE seq = :seq"),
                {"acceptance": "vouched" if all(witnesses) else "proven", "seq": seq},
            )


def find_likenesses() -> None:
    """Only of unfinished mail, and of what could be its twin. No other is ever compared."""
    connection = op.get_bind()
    wanted = sa.text("""
        SELECT seq, id, app, trial, event FROM operations
        WHERE erased_at IS NULL AND (first_recipient, size) IN (
            SELECT first_recipient, size FROM operations WHERE next != 'none'
        )
    """)
    content = sa.text("SELECT body FROM contents WHERE operation_seq = :seq")
    found = []
    for seq, id, app, trial, event in connection.execute(wanted).all():
        before, _, after = bytes(connection.scalar(content, {"seq": seq})).rpartition(id.encode())
        scope = json.dumps([app, bool(trial), event], ensure_ascii=False, separators=(",", ":"))
        digest = hashlib.sha256(scope.encode() + before + after).digest()
        found.append({"seq": seq, "likeness": int.from_bytes(digest[:8], signed=True)})
    if found:
        connection.execute(
            sa.text("UPDATE operations SET likeness = :likeness WHERE seq = :seq"), found
        )
    partial_index("operations_alike", "operations", "likeness", "seq")


def end_spent_approvals() -> None:
    """An approval whose resend is over no longer stands in the way of another request."""
    op.execute("""
        UPDATE resend_requests SET verdict = 'fulfilled'
        WHERE verdict = 'approved' AND EXISTS (
            SELECT 1 FROM operations
            WHERE id = resend_id AND (next = 'none' OR receipt IS NOT NULL)
        )
    """)
