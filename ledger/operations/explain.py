"""Says in plain sentences what is known about an operation, and what happens next."""

from dataclasses import dataclass
from datetime import datetime

from ledger.core import Transaction
from ledger.formats.times import format_duration, format_moment
from ledger.limits.holds import Hold, Holds
from ledger.model import Operation
from ledger.model.states import Next, Reason, State

KNOWN = {
    State.UNATTEMPTED: "No request has reached {provider}.",
    State.SENDING: "A request to {provider} is in flight.",
    State.REJECTED: "{provider} refused it, so it was not sent.",
    State.UNKNOWN: "{provider} may have accepted it.",
    State.COMPLETED: "{provider} accepted it.",
    State.EXPIRED: "It was not sent.",
    State.CANCELLED: "It was not sent.",
}

WHY = {
    Reason.QUEUED: "It is queued to be sent.",
    Reason.SCHEDULED: "It is scheduled to be sent.",
    Reason.IN_FLIGHT: "The reply decides what comes next.",
    Reason.RETRY: "It will be tried again.",
    Reason.FALLBACK: "It will be sent from the fallback sender.",
    Reason.SPLIT: "Something in its batch was refused, so it will go in a smaller one.",
    Reason.REPLAY: "It will be replayed under the same key, which cannot duplicate it.",
    Reason.FINAL_LOOKUP: "This resend leaves once the original has been looked up one more time.",
    Reason.ATTEMPTS_USED: "It has used all its attempts.",
    Reason.DEADLINE: "Its deadline has passed.",
    Reason.REFUSED: "The refusal would only repeat until its cause is fixed.",
    Reason.SENDER_REFUSED: "Its sender is refused, and no fallback could take it.",
    Reason.SET_ASIDE: "Handling it raised an error in the ledger, so it was set aside.",
    Reason.NO_IDEMPOTENCY: "The provider cannot recognise a repeat, so it is never replayed.",
    Reason.NEVER_REPLAYED: "Its policy never replays.",
    Reason.CREDENTIAL_CHANGED: "The provider key has changed, so a replay could duplicate it.",
    Reason.KEY_WINDOW: "The provider may have forgotten its key, so a replay could duplicate it.",
    Reason.KEY_CONFLICT: "The provider has accepted other content under its key.",
    Reason.BATCH_STOPPED: "Another email in its batch must not be replayed, so neither can it.",
    Reason.RESTORED: "It was restored from a backup, and may have been sent since.",
    Reason.DELIVERY_FAILED: "The provider then reported that it failed.",
    Reason.RECEIPT_DENIED: "The provider now denies knowing the receipt.",
    Reason.AWAITING_APPROVAL: "A resend is waiting for approval.",
    Reason.AWAITING_TOKEN: "Its owner has been asked to have the app issue a new token.",
    Reason.WITHDRAWN: "It was withdrawn.",
    Reason.CORRECTED: "A newer version has replaced it.",
    Reason.ERASED: "Its content was erased.",
    Reason.CLOSED: "A person closed it.",
    Reason.RESENT: "A resend was approved, so this one is never submitted again.",
    Reason.TWIN_ACCEPTED: "Another copy of this email was accepted.",
    Reason.EVIDENCE_WEAKENED: "The last lookup was worse than the evidence that was approved.",
    Reason.ACCEPTED: "Nothing more will be sent.",
}


@dataclass(frozen=True)
class Outlook:
    known: str
    next: Next  # unlike the stored one, this can be `held`
    why: str
    at: datetime | None = None  # when it is due, or when its hold lifts
    hold: Hold | None = None


def outlook(tx: Transaction, op: Operation, holds: Holds) -> Outlook:
    known = KNOWN[op.state].format(provider=tx.provider(op.provider).title)
    if op.state is State.SENDING and op.in_doubt:
        known = f"{known} An earlier one may have been accepted."
    if hold := holds.on_operation(op):
        why = f"{describe_hold(tx, hold)}{_gives_up_first(tx, op, hold.until)}"
        return Outlook(known, Next.HELD, why, hold.until, hold)
    why = WHY[op.reason]
    if op.due_at and op.due_at > tx.now:
        why = f"{why} That is due {_when(tx, op.due_at)}.{_gives_up_first(tx, op, op.due_at)}"
    return Outlook(known, op.next, why, op.due_at)


def describe_hold(tx: Transaction, hold: Hold) -> str:
    if hold.until:
        lifts = f"until {format_moment(hold.until, tx.settings.timezone)}"
    else:
        lifts = "until it is resumed" if hold.kind == "pause" else "until a probe gets through"
    return f"Held {lifts}: {hold.why}."


def _when(tx: Transaction, moment: datetime) -> str:
    if (moment - tx.now).total_seconds() < 3600:
        return f"in {format_duration(moment - tx.now)}"
    return f"on {format_moment(moment, tx.settings.timezone)}"


def _gives_up_first(tx: Transaction, op: Operation, moment: datetime | None) -> str:
    safe_until = op.give_up_at if op.in_doubt else op.deadline
    if moment is None or safe_until is None or safe_until > moment:
        return ""
    fate = "goes to a person" if op.in_doubt else "expires"
    return f" Before then it {fate}, {_when(tx, safe_until)}."
