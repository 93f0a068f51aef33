"""A receipt, from wherever it comes, is the only thing that ends doubt."""

from datetime import timedelta

from sqlalchemy import exists, select

from ledger.core import Transaction
from ledger.evidence.resends import withdraw_clearance
from ledger.model import Attempt, Entry, Finding, Operation, Verdict
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.operations.envelopes import envelope_of
from ledger.operations.lifecycle import chain, live_request, move
from ledger.operations.withdrawal import withdraw
from ledger.providers.interface import Delivery
from ledger.warnings.senders import note_saved

FIRST_READ_BACK = timedelta(minutes=1)  # most mail has been delivered or has bounced by then

_DONE = Step(State.COMPLETED, Next.NONE, Reason.ACCEPTED)


def keep_receipt(
    tx: Transaction,
    op: Operation,
    receipt: str,
    event: Event = Event.RECEIPT_FOUND,
    *,
    attempt: Attempt | None = None,
    actor: str | None = None,
    note: str | None = None,
) -> None:
    if op.receipt:
        if receipt != op.receipt:
            _report_duplicate(tx, op, f"The provider also accepted it as {receipt}.")
        return
    had_request = op.reason is Reason.AWAITING_APPROVAL or op.chain_id
    op.receipt = receipt
    if tx.provider(op.provider).reader:
        op.read_back_due_at = tx.now + FIRST_READ_BACK
    move(tx, op, _DONE, event, attempt=attempt, actor=actor, note=note)
    if not op.trial:
        tx.totals.observe("time_to_acceptance", tx.now - op.first_due_at)
    if op.fallback_from:
        note_saved(tx, op)
    if op.doubt_since and attempt is None:  # a reply would have brought every member's receipt
        _void_absence_of_companions(tx, op)
    if had_request:
        stop_resends(tx, op)


def clear_trouble(tx: Transaction, op: Operation, note: str) -> None:
    """An accepted email that was reported failed, or denied, has turned out to be well."""
    move(tx, op, _DONE, Event.DELIVERY, note=note)
    stop_resends(tx, op)


def stop_resends(tx: Transaction, accepted: Operation) -> None:
    """One copy has gone, so no other may."""
    if request := live_request(tx, accepted):
        request.verdict = Verdict.OVERTAKEN
    for twin in chain(tx, accepted):
        if twin.next is not Next.NONE:
            withdraw(tx, twin, Reason.TWIN_ACCEPTED)
        elif twin.receipt is None:
            twin.forbid_sending(Reason.TWIN_ACCEPTED)
        elif twin.delivery is not Delivery.FAILED:
            _report_duplicate(tx, accepted, f"Its twin {twin.id} was accepted too.")
            tx.record(twin, Event.DUPLICATE, note=f"Its twin {accepted.id} was accepted too.")


def _void_absence_of_companions(tx: Transaction, accepted: Operation) -> None:
    """A strict batch is accepted whole, so none of its other members can be absent."""
    envelope = envelope_of(tx, accepted)
    if envelope is None or len(envelope.member_seqs) == 1:
        return
    absent = select(Operation).filter_by(finding=Finding.ABSENT, receipt=None)
    for op in tx.session.scalars(absent.where(Operation.seq.in_(envelope.member_seqs))).all():
        op.finding, op.finding_note = (
            Finding.INCONCLUSIVE,
            "Another email of its batch was accepted.",
        )
        op.lookup_due_at = tx.now
        tx.record(op, Event.LOOKED_UP, note=f"Inconclusive after all. {op.finding_note}")
        withdraw_clearance(tx, op)


def _report_duplicate(tx: Transaction, op: Operation, note: str) -> None:
    tx.flush()
    reported = exists().where(Entry.operation_seq == op.seq, Entry.note == note)
    if not tx.connection.scalar(select(reported)):
        tx.record(op, Event.DUPLICATE, note=note)
        tx.totals.note("duplicate", op)
