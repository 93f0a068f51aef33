"""The first schema, and the installation's own identity."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)
WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
WORD = sa.String(32)


def where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("rate_limit", sa.Double(), nullable=True),
        sa.Column("last_send_at", MOMENT, nullable=True),
        sa.Column("last_read_at", MOMENT, nullable=True),
        sa.Column("throttled_until", MOMENT, nullable=True),
        sa.Column("last_accepted_at", MOMENT, nullable=True),
        sa.Column("failing", sa.JSON(), nullable=False),
        sa.Column("hold", WORD, nullable=True),
        sa.Column("hold_since", MOMENT, nullable=True),
        sa.Column("hold_error", sa.Text(), nullable=True),
        sa.Column("probes", WHOLE, nullable=False),
        sa.Column("probe_at", MOMENT, nullable=True),
        sa.Column("fresh_probes", WHOLE, nullable=False),
        sa.Column("fresh_probe_at", MOMENT, nullable=True),
        sa.Column("read_error", sa.Text(), nullable=True),
        sa.Column("read_back_at", MOMENT, nullable=True),
        sa.Column("read_back_cursor", sa.Text(), nullable=True),
        sa.Column("last_webhook_at", MOMENT, nullable=True),
        sa.Column("usage_at", MOMENT, nullable=True),
        sa.Column("usage_today", WHOLE, nullable=True),
        sa.Column("usage_this_month", WHOLE, nullable=True),
        sa.Column("usage_month_resets_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("provider", name=op.f("accounts_pk")),
    )
    op.create_table(
        "api_keys",
        sa.Column("prefix", sa.Text(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=False),
        sa.Column("app", sa.Text(), nullable=False),
        sa.Column("scope", WORD, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("revoked_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("prefix", name=op.f("api_keys_pk")),
        sa.UniqueConstraint("key_hash", name=op.f("api_keys_key_hash_unique")),
    )
    op.create_table(
        "audit",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("seq", name=op.f("audit_pk")),
    )
    op.create_index("audit_by_action", "audit", ["action", "seq"])
    op.create_index("audit_by_actor", "audit", ["actor", "seq"])
    op.create_index("audit_by_subject", "audit", ["subject", "seq"])
    op.create_index("audit_by_time", "audit", ["at"])
    op.create_table(
        "cap_raises",
        sa.Column("cap_key", sa.Text(), nullable=False),
        sa.Column("limit", WHOLE, nullable=False),
        sa.Column("until", MOMENT, nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("cap_key", name=op.f("cap_raises_pk")),
    )
    op.create_table(
        "caps_reached",
        sa.Column("cap_key", sa.Text(), nullable=False),
        sa.Column("resets_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("cap_key", "resets_at", name=op.f("caps_reached_pk")),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("counters_pk")),
    )
    op.create_table(
        "envelopes",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("member_seqs", sa.JSON(), nullable=False),
        sa.Column("credential", sa.Text(), nullable=False),
        sa.Column("first_failed_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("seq", name=op.f("envelopes_pk")),
        sa.UniqueConstraint("key", name=op.f("envelopes_key_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "headcounts",
        sa.Column("next", WORD, nullable=False),
        sa.Column("state", WORD, nullable=False),
        sa.Column("reason", WORD, nullable=False),
        sa.Column("app", sa.Text(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("trial", sa.Boolean(), nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint(
            "next",
            "state",
            "reason",
            "app",
            "category",
            "provider",
            "trial",
            name=op.f("headcounts_pk"),
        ),
    )
    op.create_table(
        "incidents",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("cause", WORD, nullable=False),
        sa.Column("trial", sa.Boolean(), nullable=False),
        sa.Column("opened_at", MOMENT, nullable=False),
        sa.Column("last_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("incidents_pk")),
    )
    op.create_index("incidents_to_join", "incidents", ["cause", "last_at"])
    op.create_table(
        "installation",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("cookie_secret", sa.Text(), nullable=False),
        sa.Column("settings_file", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("installation_pk")),
    )
    op.create_table(
        "login_tries",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("name_hash", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("login_tries_pk")),
    )
    op.create_index("login_tries_by_time", "login_tries", ["at"])
    op.create_table(
        "operations",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("app", sa.Text(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("trial", sa.Boolean(), nullable=False),
        sa.Column("keyless", sa.Boolean(), nullable=False),
        sa.Column("event", sa.Text(), nullable=True),
        sa.Column("caller_key", sa.Text(), nullable=True),
        sa.Column("version", WHOLE, nullable=False),
        sa.Column("lineage", sa.Text(), nullable=True),
        sa.Column("follows_id", sa.Text(), nullable=True),
        sa.Column("chain_id", sa.Text(), nullable=True),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("first_recipient", sa.Text(), nullable=False),
        sa.Column("recipient_count", WHOLE, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("size", WHOLE, nullable=False),
        sa.Column("erased_at", MOMENT, nullable=True),
        sa.Column("state", WORD, nullable=False),
        sa.Column("next", WORD, nullable=False),
        sa.Column("reason", WORD, nullable=False),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("due_at", MOMENT, nullable=True),
        sa.Column("give_up_at", MOMENT, nullable=True),
        sa.Column("changed_at", MOMENT, nullable=False),
        sa.Column("settled_at", MOMENT, nullable=True),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("scheduled_at", MOMENT, nullable=True),
        sa.Column("deadline", MOMENT, nullable=False),
        sa.Column("deadline_is_fixed", sa.Boolean(), nullable=False),
        sa.Column("attempts_left", WHOLE, nullable=False),
        sa.Column("batch_limit", WHOLE, nullable=True),
        sa.Column("stop", WORD, nullable=True),
        sa.Column("cleared_until", MOMENT, nullable=True),
        sa.Column("envelope_seq", WHOLE, nullable=True),
        sa.Column("attempts", WHOLE, nullable=False),
        sa.Column("failures", WHOLE, nullable=False),
        sa.Column("last_attempt_at", MOMENT, nullable=True),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.Column("fallback_from", sa.Text(), nullable=True),
        sa.Column("doubt_since", MOMENT, nullable=True),
        sa.Column("warning_seq", WHOLE, nullable=True),
        sa.Column("incident_seq", WHOLE, nullable=True),
        sa.Column("spend", WORD, nullable=True),
        sa.Column("spent_at", MOMENT, nullable=True),
        sa.Column("cost", WHOLE, nullable=False),
        sa.Column("restored", sa.Boolean(), nullable=False),
        sa.Column("receipt", sa.Text(), nullable=True),
        sa.Column("read_back_due_at", MOMENT, nullable=True),
        sa.Column("read_back_at", MOMENT, nullable=True),
        sa.Column("delivery", WORD, nullable=True),
        sa.Column("lookup_due_at", MOMENT, nullable=True),
        sa.Column("scan_seq", WHOLE, nullable=True),
        sa.Column("lookups", WHOLE, nullable=False),
        sa.Column("finding", WORD, nullable=True),
        sa.Column("finding_at", MOMENT, nullable=True),
        sa.Column("finding_note", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "(next = 'person') = (owner IS NOT NULL)", name="waiting_work_has_owner"
        ),
        sa.CheckConstraint(
            "(state = 'completed') = (receipt IS NOT NULL)", name="completed_has_receipt"
        ),
        sa.CheckConstraint(
            "doubt_since IS NULL OR state IN ('unknown', 'sending', 'completed')",
            name="doubt_is_sticky",
        ),
        sa.CheckConstraint(
            "due_at IS NULL OR next = 'automatic'", name="only_automatic_work_is_due"
        ),
        sa.CheckConstraint(
            "state != 'unknown' OR doubt_since IS NOT NULL", name="unknown_has_doubt"
        ),
        sa.PrimaryKeyConstraint("seq", name=op.f("operations_pk")),
        sa.UniqueConstraint("id", name=op.f("operations_id_unique")),
        sqlite_autoincrement=True,
    )
    op.create_index("operations_by_app", "operations", ["app", "seq"])
    op.create_index("operations_by_category", "operations", ["category", "seq"])
    op.create_index(
        "operations_by_event", "operations", ["event", "seq"], **where("event IS NOT NULL")
    )
    op.create_index(
        "operations_by_finding", "operations", ["finding", "seq"], **where("finding IS NOT NULL")
    )
    op.create_index(
        "operations_by_key", "operations", ["caller_key", "seq"], **where("caller_key IS NOT NULL")
    )
    op.create_index(
        "operations_by_receipt",
        "operations",
        ["receipt"],
        unique=True,
        **where("receipt IS NOT NULL"),
    )
    op.create_index("operations_by_state", "operations", ["state", "seq"])
    op.create_index("operations_by_time", "operations", ["created_at", "seq"])
    op.create_index(
        "operations_following", "operations", ["follows_id"], **where("follows_id IS NOT NULL")
    )
    op.create_index(
        "operations_in_chain", "operations", ["chain_id"], **where("chain_id IS NOT NULL")
    )
    op.create_index(
        "operations_in_incident",
        "operations",
        ["incident_seq", "seq"],
        **where("incident_seq IS NOT NULL"),
    )
    op.create_index(
        "operations_in_lineage", "operations", ["lineage"], **where("lineage IS NOT NULL")
    )
    op.create_index(
        "operations_in_queue", "operations", ["state", "seq"], **where("owner IS NOT NULL")
    )
    op.create_index(
        "operations_in_scan", "operations", ["scan_seq"], **where("scan_seq IS NOT NULL")
    )
    op.create_index(
        "operations_in_warning",
        "operations",
        ["warning_seq", "next"],
        **where("warning_seq IS NOT NULL"),
    )
    op.create_index(
        "operations_needing_a_person", "operations", ["seq"], **where("owner IS NOT NULL")
    )
    op.create_index(
        "operations_on_trial",
        "operations",
        ["seq"],
        sqlite_where=sa.text("trial = 1"),
        postgresql_where=sa.text("trial"),
    )
    op.create_index(
        "operations_to_erase",
        "operations",
        ["settled_at"],
        **where("settled_at IS NOT NULL AND erased_at IS NULL"),
    )
    op.create_index(
        "operations_to_expire", "operations", ["give_up_at"], **where("give_up_at IS NOT NULL")
    )
    op.create_index(
        "operations_to_look_up",
        "operations",
        ["lookup_due_at"],
        **where("lookup_due_at IS NOT NULL"),
    )
    op.create_index(
        "operations_to_purge", "operations", ["settled_at", "seq"], **where("erased_at IS NOT NULL")
    )
    op.create_index(
        "operations_to_read_back",
        "operations",
        ["read_back_due_at", "seq"],
        **where("read_back_due_at IS NOT NULL"),
    )
    op.create_index(
        "operations_to_send",
        "operations",
        ["app", "category", "provider", "state", "due_at", "seq"],
        **where("due_at IS NOT NULL"),
    )
    op.create_index(
        "operations_to_triage", "operations", ["incident_seq", "seq"], **where("owner IS NOT NULL")
    )
    op.create_table(
        "pauses",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("app", sa.Text(), nullable=True),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("since", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("pauses_pk")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "retired_identities",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("state", WORD, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("retired_identities_pk")),
    )
    op.create_table(
        "runs",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("as_recommended", sa.Boolean(), nullable=False),
        sa.Column("form", sa.JSON(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("status", WORD, nullable=False),
        sa.Column("total", WHOLE, nullable=False),
        sa.Column("acted", WHOLE, nullable=False),
        sa.Column("skipped", WHOLE, nullable=False),
        sa.Column("cursor", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("runs_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("runs_by_status", "runs", ["status", "seq"])
    op.create_table(
        "scans",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("operations", WHOLE, nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("oldest", MOMENT, nullable=False),
        sa.Column("newest", MOMENT, nullable=False),
        sa.Column("cursor", sa.Text(), nullable=True),
        sa.Column("shortcut", sa.Text(), nullable=True),
        sa.Column("shortcut_after", MOMENT, nullable=True),
        sa.Column("oldest_receipt_at", MOMENT, nullable=True),
        sa.Column("may_skip", sa.Boolean(), nullable=False),
        sa.Column("reached", MOMENT, nullable=True),
        sa.Column("listed_all", sa.Boolean(), nullable=False),
        sa.Column("candidates", sa.JSON(), nullable=False),
        sa.Column("listed", WHOLE, nullable=False),
        sa.Column("checked", WHOLE, nullable=False),
        sa.Column("found", WHOLE, nullable=False),
        sa.Column("failures", WHOLE, nullable=False),
        sa.Column("gap", sa.Text(), nullable=True),
        sa.Column("resume_at", MOMENT, nullable=False),
        sa.Column("finished_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("seq", name=op.f("scans_pk")),
    )
    op.create_index(
        "scans_running", "scans", ["provider"], unique=True, **where("finished_at IS NULL")
    )
    op.create_table(
        "tallies",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("minutes", WHOLE, nullable=False),
        sa.Column("start", MOMENT, nullable=False),
        sa.Column("app", sa.Text(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint(
            "name", "minutes", "start", "app", "category", name=op.f("tallies_pk")
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "users",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", WORD, nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("disabled_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("name", name=op.f("users_pk")),
    )
    op.create_table(
        "warnings",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("fallback", sa.Text(), nullable=True),
        sa.Column("provider_reason", sa.Text(), nullable=False),
        sa.Column("apps", sa.JSON(), nullable=False),
        sa.Column("saved", WHOLE, nullable=False),
        sa.Column("first_seen_at", MOMENT, nullable=False),
        sa.Column("last_seen_at", MOMENT, nullable=False),
        sa.Column("domain_status", sa.Text(), nullable=True),
        sa.Column("domain_checked_at", MOMENT, nullable=True),
        sa.Column("closed_at", MOMENT, nullable=True),
        sa.Column("closed_because", sa.Text(), nullable=True),
        sa.Column("acknowledged_at", MOMENT, nullable=True),
        sa.Column("acknowledged_by", sa.Text(), nullable=True),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("seq", name=op.f("warnings_pk")),
    )
    op.create_index(
        "warnings_open",
        "warnings",
        ["provider", "sender"],
        unique=True,
        **where("closed_at IS NULL"),
    )
    op.create_table(
        "workers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("last_pass_at", MOMENT, nullable=False),
        sa.Column("stopped_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("name", name=op.f("workers_pk")),
    )
    op.create_table(
        "attempts",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("envelope_seq", WHOLE, nullable=False),
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("size", WHOLE, nullable=False),
        sa.Column("is_replay", sa.Boolean(), nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("times_out_at", MOMENT, nullable=False),
        sa.Column("ended_at", MOMENT, nullable=True),
        sa.Column("outcome", WORD, nullable=True),
        sa.Column("status", WHOLE, nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["envelope_seq"],
            ["envelopes.seq"],
            name=op.f("attempts_envelope_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("seq", name=op.f("attempts_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("attempts_by_time", "attempts", ["started_at"])
    op.create_index(
        "attempts_in_flight", "attempts", ["envelope_seq"], unique=True, **where("outcome IS NULL")
    )
    op.create_index("attempts_of_envelope", "attempts", ["envelope_seq"])
    op.create_table(
        "contents",
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("outline", sa.JSON(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("contents_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("operation_seq", name=op.f("contents_pk")),
    )
    op.create_table(
        "frozen_bodies",
        sa.Column("envelope_seq", WHOLE, nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["envelope_seq"],
            ["envelopes.seq"],
            name=op.f("frozen_bodies_envelope_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("envelope_seq", name=op.f("frozen_bodies_pk")),
    )
    op.create_table(
        "logins",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("user_name", sa.Text(), nullable=False),
        sa.Column("expires_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(["user_name"], ["users.name"], name=op.f("logins_user_name_fk")),
        sa.PrimaryKeyConstraint("token_hash", name=op.f("logins_pk")),
    )
    op.create_table(
        "outbox",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("app", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("operation_seq", WHOLE, nullable=True),
        sa.Column("body", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("due_at", MOMENT, nullable=True),
        sa.Column("tries", WHOLE, nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("outbox_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("seq", name=op.f("outbox_pk")),
        sa.UniqueConstraint("key", name=op.f("outbox_key_unique")),
    )
    op.create_index("outbox_failing", "outbox", ["app", "seq"], **where("error IS NOT NULL"))
    op.create_index(
        "outbox_of_operation", "outbox", ["operation_seq"], **where("operation_seq IS NOT NULL")
    )
    op.create_index("outbox_to_deliver", "outbox", ["app", "due_at"], **where("due_at IS NOT NULL"))
    op.create_index("outbox_to_purge", "outbox", ["created_at"])
    op.create_table(
        "recipients",
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("domain", sa.Text(), nullable=False),
        sa.Column("delivery", WORD, nullable=True),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("recipients_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("operation_seq", "address", name=op.f("recipients_pk")),
    )
    op.create_index("recipients_by_address", "recipients", ["address", "operation_seq"])
    op.create_index("recipients_by_domain", "recipients", ["domain", "operation_seq"])
    op.create_table(
        "resend_requests",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("requested_by", sa.Text(), nullable=False),
        sa.Column("requested_at", MOMENT, nullable=False),
        sa.Column("lapses_at", MOMENT, nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("interrupted", WORD, nullable=False),
        sa.Column("evidence", WORD, nullable=False),
        sa.Column("manual_check", sa.Text(), nullable=True),
        sa.Column("verdict", WORD, nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=True),
        sa.Column("decided_at", MOMENT, nullable=True),
        sa.Column("resend_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("resend_requests_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("seq", name=op.f("resend_requests_pk")),
    )
    op.create_index(
        "resend_requests_live",
        "resend_requests",
        ["operation_seq"],
        unique=True,
        **where("verdict IN ('pending', 'approved')"),
    )
    op.create_index("resend_requests_of_operation", "resend_requests", ["operation_seq"])
    op.create_index("resend_requests_to_lapse", "resend_requests", ["verdict", "lapses_at"])
    op.create_table(
        "run_items",
        sa.Column("run_seq", WHOLE, nullable=False),
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("skipped_because", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("run_items_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_seq"], ["runs.seq"], name=op.f("run_items_run_seq_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_seq", "operation_seq", name=op.f("run_items_pk")),
    )
    op.create_index("run_items_of_operation", "run_items", ["operation_seq"])
    op.create_table(
        "seen_webhooks",
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("seen_webhooks_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("operation_seq", "id", name=op.f("seen_webhooks_pk")),
    )
    op.create_table(
        "trail",
        sa.Column("seq", WHOLE, nullable=False),
        sa.Column("operation_seq", WHOLE, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("event", WORD, nullable=False),
        sa.Column("state", WORD, nullable=False),
        sa.Column("reason", WORD, nullable=False),
        sa.Column("due_at", MOMENT, nullable=True),
        sa.Column("actor", sa.Text(), nullable=True),
        sa.Column("attempt_seq", WHOLE, nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["operation_seq"],
            ["operations.seq"],
            name=op.f("trail_operation_seq_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("seq", name=op.f("trail_pk")),
    )
    op.create_index("trail_of_operation", "trail", ["operation_seq", "seq"])
    installation = sa.table("installation", sa.column("id"), sa.column("cookie_secret"))
    op.bulk_insert(
        installation, [{"id": secrets.token_hex(16), "cookie_secret": secrets.token_hex(32)}]
    )
