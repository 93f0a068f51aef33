"""Actions that can end doubt without any risk of a duplicate."""

import re
from dataclasses import replace

from sqlalchemy import select

from ledger.access.audit import Actor
from ledger.actions.base import Action, Form
from ledger.core import Ledger, Transaction
from ledger.errors import ConflictError, InvalidError
from ledger.evidence.receipts import keep_receipt
from ledger.lookups.reads import paced_read
from ledger.model import Operation
from ledger.model.states import Event, Next, Reason, State
from ledger.operations.envelopes import companions_in_doubt, replay_terms
from ledger.operations.explain import WHY
from ledger.operations.lifecycle import move
from ledger.operations.steps import ReplayTerms, replay_bar, replay_step
from ledger.providers.interface import ReadError


class LookUp(Action):
    name, label, done = "look_up", "Look up", "The lookup has started."
    summary = "Searches the provider's records for our tag. It only reads, and sends nothing."

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        provider = tx.provider(op.provider)
        if why := _not_unknown(op):
            return why
        if provider.reader is None:
            return f"{provider.title} offers no lookup. {provider.search_hint(op.id)}"
        return None

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        if op.scan_seq is None:  # otherwise the scan under way will answer
            op.lookup_due_at = tx.now
        tx.record(op, Event.LOOKUP_ASKED, actor=actor.name)


class Replay(Action):
    name, label, done = "replay", "Replay", "Queued for a replay."
    summary = (
        "Repeats the same request under the same key. If the provider has it, we get the receipt; "
        "if not, it is sent now. It cannot duplicate. A batch is replayed whole."
    )

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if why := _not_unknown(op):
            return why
        if op.next is Next.AUTOMATIC:
            return "A replay is already queued."
        # Lists ask this of every row, and most are barred by something that needs no query.
        key_window = tx.provider(op.provider).abilities.key_window
        at_best = ReplayTerms(
            policy=tx.policy(op), key_window=key_window, same_credential=True, body_kept=True
        )
        if bar := replay_bar(op, at_best, tx.now):
            return WHY[bar]
        terms = replay_terms(tx, op)
        if bar := replay_bar(op, terms, tx.now):
            return WHY[bar]
        others_barred = (replay_bar(other, terms, tx.now) for other in companions_in_doubt(tx, op))
        return WHY[Reason.BATCH_STOPPED] if any(others_barred) else None

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        terms = replay_terms(tx, op)
        for member in companions_in_doubt(tx, op):
            member.attempts_left = max(member.attempts_left, 0) + 1
            step = replay_step(member, terms, due_at=tx.now, now=tx.now)
            move(tx, member, step, Event.RETRIED, actor=actor.name)


class RecordReceipt(Action):
    name, label, done = "record_receipt", "Record a receipt", "The receipt is saved."
    summary = "Completes it with an id that you found by hand. The provider is asked to confirm it."
    fields = ("receipt",)
    required = ("receipt", "the provider's id for the email")
    in_bulk = False

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        return _not_unknown(op)

    def prepare(self, ledger: Ledger, operation_id: str, form: Form) -> Form:
        # People paste the address of the provider's page as readily as the id.
        receipt = re.sub(r"^https?://\S*/([^/?#]+)\S*$", r"\1", form.receipt.strip())
        if not re.fullmatch(r"[!-~]{1,255}", receipt):
            raise InvalidError("A receipt is the provider's id for the email, with no spaces.")
        with ledger.read() as tx:
            provider = tx.operation(operation_id).provider
        try:
            record = paced_read(ledger, provider, lambda reader: reader.get(receipt))
        except ReadError as error:
            if not error.lasting:
                raise ConflictError(f"The receipt could not be checked. {error}") from None
            return replace(form, receipt=receipt, note=f"Found by hand, not checked. {error}")
        if record is None:
            raise InvalidError("The provider knows no email with that id.")
        if record.operation_id != operation_id:
            raise InvalidError("That is another email: it does not carry this operation's tag.")
        return replace(
            form, receipt=record.receipt, note="Found by hand, and confirmed by our tag."
        )

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        if other := tx.session.scalar(select(Operation.id).filter_by(receipt=form.receipt)):
            raise ConflictError(f"That receipt belongs to operation {other}.")
        keep_receipt(tx, op, form.receipt, actor=actor.name, note=form.note)


def _not_unknown(op: Operation) -> str | None:
    if op.state is State.SENDING:
        return "An attempt is in flight. Wait for its outcome."
    return None if op.state is State.UNKNOWN else f"There is no doubt to settle: it is {op.state}."
