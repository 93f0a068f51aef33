"""A resend, the one step that can duplicate: its making, and its last check."""

from ledger.core import Transaction
from ledger.evidence.acts import Act
from ledger.evidence.assessing import assessment_of
from ledger.evidence.assessment import Assessment
from ledger.evidence.facts import LOOKUP_IS_RECENT_FOR
from ledger.evidence.moves import at_rest, ban, begin, move, withdraw
from ledger.evidence.reach import strength
from ledger.evidence.requests import await_approval
from ledger.evidence.successors import add_successor
from ledger.model import (
    Evidence,
    Finding,
    Lookup,
    Operation,
    ResendRequest,
    Verdict,
)
from ledger.model.states import Ban, Event, Next, Reason, Step
from ledger.operations.chains import chain, live_request
from ledger.operations.steps import send_step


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
        new = add_successor(tx, op, only_to, as_copy=True)
        kind, step = "copy", at_rest(op)
    else:
        new = add_successor(tx, op, assessment.only_to, as_copy=False)
        kind, step = "resend", Step(op.state, Next.NONE, Reason.RESENT)
        for copy in (op, *chain(tx, op)):
            if copy is op or copy.in_doubt:
                ban(copy, Ban.RESENT)  # a replay could yet send it
    request.resend_id = new.id
    begin(tx, new, actor=actor, facts={f"{kind}_of": op.id})
    tx.totals.note(kind, new)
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
