"""Erases content, or all that is known about one recipient. Identities stay, so repeats match."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from ledger.access.audit import Actor, audit
from ledger.core import Ledger, Transaction
from ledger.errors import ConflictError, InvalidError
from ledger.evidence.moves import withdraw
from ledger.formats.addresses import Address, search_key
from ledger.model import (
    Attempt,
    AuditEntry,
    Content,
    Entry,
    Message,
    Operation,
    Recipient,
    ResendRequest,
    Role,
    Run,
    RunItem,
    RunStatus,
    SenderWarning,
)
from ledger.model.states import Ban, Event, Next
from ledger.notifications import events
from ledger.operations.chains import chain
from ledger.operations.envelopes import discard_body
from ledger.operations.search import index

CHUNK = 100


def erase_content(tx: Transaction, ops: Sequence[Operation], *, actor: str | None = None) -> None:
    """Work that is still open is stopped, since it no longer has anything to send."""
    for op in ops:
        if op.next is not Next.NONE:
            withdraw(tx, op, Ban.ERASED, actor=actor)
        op.erased_at, op.subject, op.read_back_due_at = op.erased_at or tx.now, "", None
        tx.record(op, Event.ERASED, actor=actor)
    seqs = [op.seq for op in ops]
    discard_body(tx, *{op.envelope_seq for op in ops if op.envelope_seq})
    events.erase_content(tx, seqs)
    index.forget(tx, seqs)
    tx.connection.execute(delete(Content).where(Content.operation_seq.in_(seqs)))


def erase_operation(tx: Transaction, actor: Actor, op: Operation) -> None:
    actor.require(Role.ADMIN)
    if op.erased_at:
        raise ConflictError("Its content has already been erased.")
    erase_content(tx, [*chain(tx, op), op], actor=actor.name)
    audit(tx, actor, "erase_content", op.id)


def recipient_key(address: str) -> str:
    try:
        return search_key(Address.parse(address).address)
    except ValueError as error:
        raise InvalidError(f"That is not an email address. {error}") from None


def erase_recipient(ledger: Ledger, actor: Actor, address: str) -> int:
    """Returns how many emails it touched. Their other recipients are erased along with this one."""
    actor.require(Role.ADMIN)
    key, erased = recipient_key(address), 0
    while True:
        with ledger.write() as tx:
            theirs = select(Recipient.operation_seq).filter_by(address=key).limit(CHUNK)
            ops = tx.operations(tx.connection.scalars(theirs).all())
            if not ops:
                quoting = SenderWarning.provider_reason.icontains(key, autoescape=True)
                tx.connection.execute(
                    update(SenderWarning).where(quoting).values(provider_reason="")
                )
                audit(tx, actor, "erase_recipient", "a recipient", f"{erased:,} emails")
                return erased
            erase_content(tx, ops, actor=actor.name)
            _anonymise(tx, ops)
        erased += len(ops)


def _anonymise(tx: Transaction, ops: Sequence[Operation]) -> None:
    """Any free text may name the person: keys, events, notes and the provider's messages."""
    for op in ops:
        op.first_recipient, op.event, op.caller_key = "", None, None
    tx.flush()
    seqs = [op.seq for op in ops]
    attempts = select(Entry.attempt_seq).where(Entry.operation_seq.in_(seqs))
    runs = tx.connection.scalars(
        select(RunItem.run_seq).where(RunItem.operation_seq.in_(seqs))
    ).all()
    subjects = {op.id for op in ops} | {f"run {seq}" for seq in runs}
    ended = Run.seq.in_(set(runs)) & (
        Run.status != RunStatus.RUNNING
    )  # one under way needs its form
    for statement in (
        update(Run).where(ended).values(form={}),
        delete(Recipient).where(Recipient.operation_seq.in_(seqs)),
        delete(Message).where(Message.operation_seq.in_(seqs)),
        update(Attempt).where(Attempt.seq.in_(attempts)).values(message=None),
        update(Entry).where(Entry.operation_seq.in_(seqs)).values(note=None),
        update(Entry)
        .where(Entry.operation_seq.in_(seqs), Entry.event == Event.DELIVERY)
        .values(facts=None),
        update(AuditEntry).where(AuditEntry.subject.in_(subjects)).values(note=None),
        update(ResendRequest)
        .where(ResendRequest.operation_seq.in_(seqs))
        .values(reason="", manual_check=None, recipient=None),
    ):
        tx.connection.execute(statement)
