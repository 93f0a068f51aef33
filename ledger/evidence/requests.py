"""A request to send an email again: from the asking to the verdict."""

import hashlib
from collections.abc import Collection, Mapping
from datetime import timedelta

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence import inquiries
from ledger.evidence.assessment import Assessment
from ledger.evidence.facts import LOOKUP_IS_RECENT_FOR
from ledger.evidence.moves import drop_request, move
from ledger.formats.wire import canonical
from ledger.model import Evidence, Lookup, Operation, ResendRequest, Verdict
from ledger.model.states import Event, Next, Reason, Step
from ledger.notifications.notices import notify

REQUEST_LAPSES_AFTER = timedelta(hours=12)


def open_request(
    tx: Transaction,
    op: Operation,
    evidence: Evidence,
    *,
    actor: str,
    reason: str,
    manual_check: str | None = None,
    recipient: str | None = None,
) -> None:
    request = ResendRequest(
        operation_seq=op.seq,
        requested_by=actor,
        requested_at=tx.now,
        reason=reason,
        evidence=evidence,
        manual_check=manual_check,
        recipient=recipient,
    )
    note = "\n".join(filter(None, (reason, manual_check)))
    await_approval(tx, op, request, evidence, actor=actor, note=note)
    lookup = tx.session.get(Lookup, op.seq)
    if lookup and lookup.ended_at and tx.now - lookup.ended_at > LOOKUP_IS_RECENT_FOR:
        inquiries.ask(tx, op)  # the approver waits for it


def await_approval(
    tx: Transaction,
    op: Operation,
    request: ResendRequest,
    evidence: Evidence | None,
    *,
    actor: str | None = None,
    note: str | None = None,
) -> None:
    request.verdict, request.lapses_at = Verdict.PENDING, tx.now + REQUEST_LAPSES_AFTER
    request.decided_by = request.decided_at = request.resend_id = None
    tx.session.add(request)
    step = Step(op.state, Next.PERSON, Reason.AWAITING_APPROVAL)
    facts = {"evidence": evidence, "sent_back": actor is None}
    move(tx, op, step, Event.RESEND_REQUESTED, actor=actor, note=note, facts=facts)
    # One notice covers a burst of requests, such as a bulk run makes.
    burst = f"approval/{op.incident_seq}/{int(tx.now.timestamp()) // 600}"
    if not op.trial:
        what = "copy" if evidence is Evidence.ASKED else "resend"
        notify(tx, burst, f"A {what} is waiting for approval.", f"/triage/{op.incident_seq}")


def end_request(
    tx: Transaction,
    op: Operation,
    verdict: Verdict,
    *,
    actor: str | None = None,
    note: str | None = None,
) -> None:
    if step := drop_request(tx, op, verdict):
        facts = {"verdict": verdict}
        move(tx, op, step, Event.RESEND_DROPPED, actor=actor, note=note, facts=facts)


def pending_requests(tx: Transaction, seqs: Collection[int]) -> dict[int, ResendRequest]:
    theirs = select(ResendRequest).where(ResendRequest.operation_seq.in_(seqs))
    requests = tx.session.scalars(theirs)  # led by the index of operations, not that of verdicts
    return {r.operation_seq: r for r in requests if r.verdict is Verdict.PENDING}


def seals(tx: Transaction, assessments: Mapping[int, Assessment]) -> dict[int, str]:
    """Each stands for what an approver is shown. An approval that names another is void."""
    requests = pending_requests(tx, assessments)
    return {seq: _seal(request, assessments[seq]) for seq, request in requests.items()}


def _seal(request: ResendRequest, assessment: Assessment) -> str:
    shown = (
        *(request.seq, request.lapses_at.timestamp(), request.manual_check),
        *(assessment.evidence, assessment.risk, assessment.only_to, assessment.cancel_asked),
    )
    return hashlib.sha256(canonical(shown)).hexdigest()[:16]
