"""A resend, the one step that can duplicate: its making, and its last check."""

from collections.abc import Collection

from pydantic_core import from_json
from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.evidence.acts import Act
from ledger.evidence.assessing import assessment_of
from ledger.evidence.assessment import Assessment
from ledger.evidence.facts import LOOKUP_IS_RECENT_FOR
from ledger.evidence.moves import DONE, ban, begin, move, withdraw
from ledger.evidence.reach import strength
from ledger.evidence.requests import await_approval
from ledger.formats.addresses import Address, search_key
from ledger.formats.wire import derive_id, tagged
from ledger.model import (
    Content,
    Evidence,
    Finding,
    Lookup,
    Operation,
    Recipient,
    ResendRequest,
    Verdict,
)
from ledger.model.states import Ban, Event, Next, Reason, State, Step
from ledger.operations.addressing import ADDRESSED, addressed
from ledger.operations.chains import chain, live_request
from ledger.operations.steps import send_step
from ledger.warnings.failovers import own_provider

_INHERITED = (
    *("app", "category", "trial", "keyless", "event", "caller_key", "version", "lineage"),
    *("content_hash", "likeness", "sender", "subject", "warning_seq"),
)


def resend_id(original: Operation, earlier_resends: int) -> str:
    return derive_id(original.id, "resend", earlier_resends)


def approve(
    tx: Transaction, op: Operation, request: ResendRequest, assessment: Assessment, *, actor: str
) -> None:
    assert assessment.evidence
    request.verdict, request.evidence = Verdict.APPROVED, assessment.evidence
    request.decided_by, request.decided_at = actor, tx.now
    request.despite_twin = assessment.situation.twinned
    facts = {
        "evidence": assessment.evidence,
        "own_request": actor == request.requested_by,
        "confirmed": sorted(assessment.asks[Act.APPROVE]),
    }
    if assessment.evidence is Evidence.ASKED:
        only_to = [request.recipient] if request.recipient else []
        request.resend_id = _create(tx, op, only_to, as_copy=True, actor=actor).id
        step = DONE
    else:
        request.resend_id = _create(tx, op, assessment.only_to, as_copy=False, actor=actor).id
        step = Step(op.state, Next.NONE, Reason.RESENT)
        for copy in (op, *chain(tx, op)):
            if copy is op or copy.in_doubt:
                ban(copy, Ban.RESENT)  # a replay could yet send it
    move(tx, op, step, Event.RESEND_APPROVED, actor=actor, note=request.manual_check, facts=facts)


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


def _create(
    tx: Transaction, original: Operation, only_to: Collection[str], *, as_copy: bool, actor: str
) -> Operation:
    """A copy is an email in its own right. A resend joins the chain, and waits for a lookup."""
    earlier = tx.session.scalar(select(func.count()).where(Operation.follows_id == original.id))
    id = resend_id(original, earlier or 0)
    content, policy = tx.session.get_one(Content, original.seq), tx.policy(original)
    email = addressed(from_json(content.body), only_to)
    addresses = [
        Address.parse(text).address for field in ADDRESSED for text in email.get(field, ())
    ]
    keys, body = set(map(search_key, addresses)), tagged(email, id)
    due_at = max(tx.now, original.first_due_at)
    if not as_copy:
        original.chain_id = original.chain_id or original.id
    new = Operation(
        **{name: getattr(original, name) for name in _INHERITED},
        id=id,
        provider=own_provider(tx, original),
        created_at=tx.now,
        follows_id=original.id,
        chain_id=None if as_copy else original.chain_id,
        copy_of=original.known_as if as_copy else original.copy_of,
        first_recipient=addresses[0],
        recipient_count=len(keys),
        size=len(body),
        changed_at=tx.now,
        scheduled_at=due_at if due_at > tx.now else None,
        deadline=due_at + policy.deadline,
        deadline_is_fixed=False,
        attempts_left=policy.max_attempts,
        batch_limit=1 if "attachments" in content.outline else None,
    )
    step = send_step(new, Reason.QUEUED, due_at=due_at, now=tx.now)
    new.state, new.next, new.reason = State.UNATTEMPTED, step.next, step.reason
    new.due_at, new.give_up_at = step.due_at, step.give_up_at
    tx.session.add(new)
    tx.session.flush()
    outline = addressed(content.outline, only_to)
    tx.insert(Content, [{"operation_seq": new.seq, "outline": outline, "body": body}])
    tx.insert(
        Recipient,
        [
            {"operation_seq": new.seq, "address": key, "domain": key.rpartition("@")[2]}
            for key in keys
        ],
    )
    begin(tx, new, actor=actor, facts={"copy_of" if as_copy else "resend_of": original.id})
    tx.totals.note("copy" if as_copy else "resend", new)
    return new


def _clear_or_send_back(tx: Transaction, original: Operation, resend: Operation) -> None:
    """Let the resend go if the evidence is as good as what was approved."""
    request = live_request(tx, original)
    if request is None or any(_still_to_check(tx, op, resend) for op in chain(tx, resend)):
        return
    now = assessment_of(tx, original)
    holds = now.evidence and strength(now.evidence) >= strength(request.evidence)
    if holds and (request.despite_twin or not now.situation.twinned):
        resend.cleared_until = tx.now + LOOKUP_IS_RECENT_FOR
        step = send_step(resend, Reason.QUEUED, due_at=tx.now, now=tx.now)
        move(tx, resend, step, Event.RESEND_CLEARED)
    else:
        request.sent_back_at = tx.now
        await_approval(tx, original, request, now.evidence)
        withdraw(tx, resend, Ban.EVIDENCE_WEAKENED)


def _still_to_check(tx: Transaction, copy: Operation, resend: Operation) -> bool:
    """Only a scan that began after the resend started to wait counts as its last lookup."""
    lookup = tx.session.get(Lookup, copy.seq)
    if lookup is None or not (copy.in_doubt or copy.id == resend.follows_id):
        return False
    not_begun = lookup.due_at is not None and lookup.due_at <= resend.changed_at
    too_early = copy.in_doubt and lookup.finding is Finding.TOO_EARLY
    return not_begun or lookup.scan_seq is not None or too_early
