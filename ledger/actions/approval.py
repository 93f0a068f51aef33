"""Sending again what may have been sent: a request with evidence, then a second person's word."""

from ledger.access.audit import Actor, written
from ledger.actions.base import Action, Form
from ledger.core import Transaction
from ledger.errors import InvalidError
from ledger.evidence import resends
from ledger.evidence.grounds import (
    copies_to_check,
    evidence_for,
    evidence_is_stale,
    partly_delivered,
)
from ledger.model import Evidence, Finding, Operation, ResendRequest, Verdict
from ledger.model.states import CERTAINLY_UNSENT, Event, Next, Reason, Step
from ledger.notifications import events
from ledger.operations.explain import WHY
from ledger.operations.lifecycle import live_request, move

_NO_REQUEST = "No resend is waiting for approval."
_MANUAL_CHECK = "a record of what you checked by hand, since the lookup could not tell"


class RequestResend(Action):
    name, label, done = "request_resend", "Request a resend", "The request awaits approval."
    summary = "Asks for a new email with the same content. Nothing is sent until it is approved."
    fields = ("note", "manual_check")
    required = ("note", "a reason")
    spends = True

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if op.state in CERTAINLY_UNSENT:
            return "It was certainly not sent, so it needs no resend."
        if op.reason in (Reason.AWAITING_APPROVAL, Reason.RESENT):
            return "A resend has already been requested."
        if op.next is Next.AUTOMATIC:
            return "The ledger is still working on it."
        if op.next is Next.NONE:
            return "It is settled."
        if evidence_is_stale(tx, op):
            return "The last lookup is more than 15 minutes old. Look it up again."
        return _not_resendable(tx, op)

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        evidence = evidence_for(tx, op)
        by_hand = evidence is Evidence.MANUAL_CHECK
        request = ResendRequest(
            operation_seq=op.seq,
            requested_by=actor.name,
            requested_at=tx.now,
            reason=written(form.note, "a reason"),
            interrupted=op.reason,
            evidence=evidence,
            manual_check=written(form.manual_check, _MANUAL_CHECK) if by_hand else None,
        )
        note = request.reason + (f" Checked by hand: {request.manual_check}" if by_hand else "")
        resends.await_approval(tx, op, request, actor=actor.name, note=note)


class Approve(Action):
    name, label = "approve", "Approve the resend"
    done = "Approved. It leaves after one more lookup."
    summary = (
        "Sends a new email under a new key, after one more lookup. If the first did arrive after "
        "all, the recipient gets it twice, and neither can be recalled."
    )
    fields = ("no_token", "manual_check")
    spends = True

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        request = pending_request(tx, op)
        if request is None:
            return _NO_REQUEST
        if request.lapses_at <= tx.now:
            return "The request has lapsed."
        if request.requested_by == actor.name and tx.settings.approval != "self":
            return "You asked for this resend, so somebody else must approve it."
        return _not_resendable(tx, op)

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        request, evidence = pending_request(tx, op), evidence_for(tx, op)
        assert request
        assert evidence
        own = request.requested_by == actor.name
        notes = ["Approved by its own requester." if own else "Approved by a second person."]
        if tx.policy(op).resendable is None:
            if not form.no_token:
                raise InvalidError("Confirm that the email holds no one-time token.")
            notes.append("Confirmed to hold no one-time token.")
        if evidence is Evidence.MANUAL_CHECK and not request.manual_check:
            request.manual_check = written(form.manual_check, _MANUAL_CHECK)
            notes.append(f"Checked by hand: {request.manual_check}")

        op.forbid_sending(Reason.RESENT)
        step = Step(op.state, Next.NONE, Reason.RESENT)
        move(tx, op, step, Event.RESEND_APPROVED, actor=actor.name, note=" ".join(notes))
        request.verdict, request.evidence = Verdict.APPROVED, evidence
        request.decided_by, request.decided_at = actor.name, tx.now
        request.resend_id = resends.create_resend(tx, op, actor=actor.name).id


class Decline(Action):
    name, label, done = "decline", "Decline", "The request is declined."
    summary = "Ends the request. Nothing is sent, and the email goes back to its owner."
    fields = ("note",)
    required = ("note", "a reason")

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        return None if pending_request(tx, op) else _NO_REQUEST

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        request = pending_request(tx, op)
        assert request
        request.decided_by = actor.name
        note = f"Declined: {form.remark}"
        resends.end_request(tx, op, Verdict.DECLINED, actor=actor.name, note=note)


class RequestToken(Action):
    name, label, done = "request_token", "Ask for a new token", "Its owner has been asked."
    summary = (
        "Hands it to the category's owner, and tells the app if it has an events endpoint. The "
        "app issues a new token in a new email, which settles this one."
    )
    fields = ("note",)

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if tx.policy(op).resendable:
            return "The policy says that this mail holds no one-time token."
        if op.reason in (Reason.AWAITING_TOKEN, Reason.AWAITING_APPROVAL) or op.superseded:
            return WHY[op.reason]
        return None if op.next is Next.PERSON else "It is not waiting for a person."

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        op.forbid_sending(Reason.AWAITING_TOKEN)
        op.owner = tx.policy(op).owner
        step = Step(op.state, Next.PERSON, Reason.AWAITING_TOKEN)
        move(tx, op, step, Event.TOKEN_REQUESTED, actor=actor.name, note=form.remark)
        events.request_token(tx, op)


def pending_request(tx: Transaction, op: Operation) -> ResendRequest | None:
    return live_request(tx, op) if op.reason is Reason.AWAITING_APPROVAL else None


def _not_resendable(tx: Transaction, op: Operation) -> str | None:
    if tx.policy(op).resendable is False or op.stop is Reason.AWAITING_TOKEN:
        return "It carries a one-time token, so it is not resent. Ask for a new token."
    if op.erased_at:
        return "Its content has been erased."
    if op.stop and op.superseded:
        return WHY[op.stop]
    if evidence_for(tx, op):
        return None
    if partly_delivered(tx, op):
        return "Some of its recipients have it, and would get it twice. Have the app mail the rest."
    if any(copy.in_doubt and copy.finding is Finding.TOO_EARLY for copy in copies_to_check(tx, op)):
        return "It is too early for a lookup to say that it is absent."
    return "A resend needs evidence. Look it up first."
