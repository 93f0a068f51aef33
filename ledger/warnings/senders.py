"""One warning for each episode of a sender being refused."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import select

from ledger.access.audit import Actor, audit, written
from ledger.core import Transaction
from ledger.errors import ConflictError, NotFoundError
from ledger.model import Attempt, Operation, Role, SenderWarning
from ledger.notifications.notices import notify
from ledger.providers.interface import Reply

SENDER_OF_A_TEMPLATE = "a template's sender"


def open_warnings(tx: Transaction) -> list[SenderWarning]:
    return list(tx.session.scalars(select(SenderWarning).filter_by(closed_at=None)))


def refused_domains(tx: Transaction, provider: str) -> dict[str, datetime]:
    """The domains with an open warning, and when each was last refused."""
    warnings = sorted(open_warnings(tx), key=lambda warning: warning.last_seen_at)
    return {w.sender.rpartition("@")[2]: w.last_seen_at for w in warnings if w.provider == provider}


def note_refusal(tx: Transaction, attempt: Attempt, members: list[Operation], reply: Reply) -> None:
    refused = [op for op in members if not op.trial]
    if not refused:
        return
    warning = _open_for(tx, attempt, refused[0]) or _begin(tx, attempt, refused[0])
    warning.last_seen_at = tx.now
    warning.provider_reason = reply.message or reply.error or ""
    warning.apps = sorted({*warning.apps, *(op.app for op in refused)})
    for op in refused:
        if not op.fallback_from:  # mail stays with the warning about its own sender
            op.warning_seq = warning.seq


def note_acceptance(tx: Transaction, attempt: Attempt, members: list[Operation]) -> None:
    # A replay may only echo an old acceptance, and a slow reply may predate the refusal.
    warning = None if attempt.is_replay or not members else _open_for(tx, attempt, members[0])
    if warning and attempt.started_at >= warning.last_seen_at:
        _close(tx, warning, "The sender works again.")


def note_saved(tx: Transaction, op: Operation) -> None:
    """An email was accepted from the fallback sender."""
    tx.totals.note("fallback", op)
    if op.warning_seq:
        warning = tx.session.get_one(SenderWarning, op.warning_seq)
        warning.saved += 1
        warning.fallback = op.fallback_from


def note_domains(
    tx: Transaction, provider: str, statuses: Mapping[str, str], *, asked_at: datetime
) -> None:
    for warning in open_warnings(tx):
        if warning.provider != provider or warning.last_seen_at > asked_at:
            continue
        status = statuses.get(warning.sender.rpartition("@")[2], "not_added")
        # A key that is limited to other domains is refused although this one is verified.
        domain_was_at_fault = (
            warning.domain_status not in (None, "verified")
            or "not verified" in warning.provider_reason
        )
        if status == "verified" and domain_was_at_fault and warning.domain_status != "verified":
            _close(tx, warning, "Its domain is verified.")
        warning.domain_status, warning.domain_checked_at = status, tx.now


def acknowledge(tx: Transaction, actor: Actor, warning_seq: int, *, owner: str, note: str) -> None:
    """Records that a manager has seen it. The warning stays open for as long as the fault does."""
    actor.require(Role.MANAGER)
    warning = tx.session.get(SenderWarning, warning_seq)
    if warning is None:
        raise NotFoundError("There is no such warning.")
    if warning.acknowledged_by:
        raise ConflictError(f"{warning.acknowledged_by} has already acknowledged this warning.")
    warning.owner, warning.note = written(owner, "an owner"), written(note, "a note")
    warning.acknowledged_by, warning.acknowledged_at = actor.name, tx.now
    audit(tx, actor, "acknowledge", f"warning {warning.seq}", f"{warning.owner}: {warning.note}")


def _open_for(tx: Transaction, attempt: Attempt, op: Operation) -> SenderWarning | None:
    return tx.session.scalar(
        select(SenderWarning).filter_by(
            provider=attempt.provider, sender=_sender(op), closed_at=None
        )
    )


def _begin(tx: Transaction, attempt: Attempt, op: Operation) -> SenderWarning:
    warning = SenderWarning(
        provider=attempt.provider,
        sender=_sender(op),
        provider_reason="",
        apps=[],
        first_seen_at=tx.now,
        last_seen_at=tx.now,
    )
    tx.session.add(warning)
    tx.session.flush()
    title, domain = tx.provider(attempt.provider).title, warning.sender.rpartition("@")[2]
    notify(tx, f"warning/{warning.seq}", f"{title} is refusing mail from {domain}.", "/warnings")
    return warning


def _close(tx: Transaction, warning: SenderWarning, why: str) -> None:
    warning.closed_at, warning.closed_because = tx.now, why


def _sender(op: Operation) -> str:
    return (op.sending_as or SENDER_OF_A_TEMPLATE).lower()
