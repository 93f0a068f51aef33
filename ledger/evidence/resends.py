"""A resend, the one step that can duplicate: its request, its making and its last check."""

from datetime import timedelta

from pydantic_core import from_json
from sqlalchemy import func, insert, literal, select

from ledger.core import Transaction
from ledger.evidence.grounds import LOOKUP_IS_RECENT_FOR, copies_to_check, evidence_for, strength
from ledger.formats.wire import derive_id, tagged
from ledger.model import Content, Finding, Operation, Recipient, ResendRequest, Verdict
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.notifications.notices import notify
from ledger.operations.lifecycle import begin, chain, live_request, move
from ledger.operations.steps import send_step
from ledger.operations.withdrawal import drop_pending_request, withdraw

REQUEST_LAPSES_AFTER = timedelta(hours=12)

_INHERITED = (
    *("app", "category", "trial", "keyless", "event", "caller_key", "version", "lineage"),
    *("content_hash", "sender", "first_recipient", "recipient_count", "subject", "size"),
    *("provider", "warning_seq"),
)


def await_approval(
    tx: Transaction, op: Operation, request: ResendRequest, *, actor: str | None, note: str
) -> None:
    request.verdict, request.lapses_at = Verdict.PENDING, tx.now + REQUEST_LAPSES_AFTER
    request.decided_by = request.decided_at = request.resend_id = None
    tx.session.add(request)
    step = Step(op.state, Next.PERSON, Reason.AWAITING_APPROVAL)
    move(tx, op, step, Event.RESEND_REQUESTED, actor=actor, note=note)
    # One notice covers a burst of requests, such as a bulk run makes.
    burst = f"approval/{op.incident_seq}/{int(tx.now.timestamp()) // 600}"
    if not op.trial:
        notify(tx, burst, "A resend is waiting for approval.", f"/triage/{op.incident_seq}")


def end_request(
    tx: Transaction, op: Operation, verdict: Verdict, *, actor: str | None = None, note: str
) -> None:
    step = Step(op.state, Next.PERSON, drop_pending_request(tx, op, verdict))
    move(tx, op, step, Event.RESEND_DROPPED, actor=actor, note=note)


def resend_id(original: Operation, earlier_resends: int) -> str:
    return derive_id(original.id, "resend", earlier_resends)


def create_resend(tx: Transaction, original: Operation, *, actor: str) -> Operation:
    """A new operation with the same content. It waits for one more lookup before it can leave."""
    earlier = tx.session.scalar(select(func.count()).where(Operation.follows_id == original.id))
    id = resend_id(original, earlier or 0)
    content = tx.session.get_one(Content, original.seq)
    policy = tx.policy(original)
    original.chain_id = original.chain_id or original.id
    resend = Operation(
        **{name: getattr(original, name) for name in _INHERITED},
        id=id,
        created_at=tx.now,
        follows_id=original.id,
        chain_id=original.chain_id,
        state=State.UNATTEMPTED,
        next=Next.AUTOMATIC,
        reason=Reason.FINAL_LOOKUP,
        changed_at=tx.now,
        give_up_at=tx.now + policy.deadline,
        deadline=tx.now + policy.deadline,
        deadline_is_fixed=False,
        attempts_left=policy.max_attempts,
        batch_limit=1 if "attachments" in content.outline else None,
    )
    tx.session.add(resend)
    tx.session.flush()
    body = tagged(from_json(content.body), id)
    tx.insert(Content, [{"operation_seq": resend.seq, "outline": content.outline, "body": body}])
    recipients = select(literal(resend.seq), Recipient.address, Recipient.domain).where(
        Recipient.operation_seq == original.seq
    )
    columns = ["operation_seq", "address", "domain"]
    tx.connection.execute(insert(Recipient).from_select(columns, recipients))
    begin(tx, resend, actor=actor, note=f"An approved resend of {original.id}.")
    tx.totals.note("resend", resend)
    return resend


def after_lookup(tx: Transaction, looked_up: Operation) -> None:
    for resend in chain(tx, looked_up):
        if resend.reason is Reason.FINAL_LOOKUP and resend.follows_id:
            _clear_or_send_back(tx, tx.operation(resend.follows_id), resend)


def withdraw_clearance(tx: Transaction, original: Operation) -> None:
    """The evidence has changed, so a resend that has not left must pass its last check again."""
    for resend in chain(tx, original):
        resend.cleared_until = None
        if resend.due_at and not resend.in_doubt:
            step = send_step(resend, resend.reason, due_at=resend.due_at, now=tx.now)
            move(tx, resend, step, Event.STOPPED)


def _clear_or_send_back(tx: Transaction, original: Operation, resend: Operation) -> None:
    """Let the resend go if the evidence is as good as what was approved."""
    request = live_request(tx, original)
    if request is None or any(_still_to_check(op, resend) for op in copies_to_check(tx, original)):
        return
    evidence = evidence_for(tx, original)
    if evidence and strength(evidence) >= strength(request.evidence):
        resend.cleared_until = tx.now + LOOKUP_IS_RECENT_FOR
        step = send_step(resend, Reason.QUEUED, due_at=tx.now, now=tx.now)
        move(tx, resend, step, Event.RESEND_CLEARED)
    else:
        note = "The last lookup was worse than the approved evidence, so it needs approval again."
        await_approval(tx, original, request, actor=None, note=note)
        withdraw(tx, resend, Reason.EVIDENCE_WEAKENED)


def _still_to_check(copy: Operation, resend: Operation) -> bool:
    """Only a scan that began after the resend started to wait counts as its last lookup."""
    not_begun = copy.lookup_due_at is not None and copy.lookup_due_at <= resend.changed_at
    too_early = copy.in_doubt and copy.finding is Finding.TOO_EARLY
    return not_begun or copy.scan_seq is not None or too_early
