"""Writes down how an attempt ended, and gives each of its operations a next step."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ledger.core import Transaction
from ledger.evidence.deliveries import note_delivery
from ledger.evidence.doubt import doubt_attempt
from ledger.evidence.moves import move
from ledger.evidence.receipts import Source, keep_receipt
from ledger.model import Attempt, Envelope, Operation, Recipient
from ledger.model.states import Event, Reason, State, Step
from ledger.operations import envelopes
from ledger.operations.fallback import fallback_for
from ledger.operations.steps import backoff, person_step, send_step
from ledger.providers.interface import Delivery, Outcome, Reply
from ledger.sending import breaker
from ledger.sending.batching import culprits
from ledger.warnings import senders

# Endings that the ledger supplies itself. They say nothing about the provider.
TOO_LATE = Reply(outcome=Outcome.NOT_SENT, error="too_late_to_start")
CLAIM_LAPSED = Reply(outcome=Outcome.UNKNOWN, error="claim_lapsed")
INTERNAL_ERROR = Reply(outcome=Outcome.UNKNOWN, error="internal_error")
_OUR_OWN = (TOO_LATE, CLAIM_LAPSED, INTERNAL_ERROR)

_ATTEMPTS = select(Attempt, Envelope).join(Envelope).where(Attempt.seq.in_(bindparam("seqs")))


class Ending(NamedTuple):
    attempt_seq: int
    reply: Reply
    at: datetime


def record_endings(tx: Transaction, endings: Sequence[Ending]) -> list[list[Operation]]:
    """Returns the members of each one's envelope."""
    if not endings:
        return []
    rows = tx.session.execute(_ATTEMPTS, {"seqs": [ending.attempt_seq for ending in endings]})
    attempts = {attempt.seq: (attempt, envelope) for attempt, envelope in rows}
    seqs = [seq for _, envelope in attempts.values() for seq in envelope.member_seqs]
    ops = {op.seq: op for op in tx.operations(seqs)}
    all_members: list[list[Operation]] = []
    accepted = {}
    for ending in endings:
        if ending.attempt_seq not in attempts:  # a test email whose claim had lapsed
            all_members.append([])
            continue
        attempt, envelope = attempts[ending.attempt_seq]
        members = [ops[seq] for seq in envelope.member_seqs if seq in ops]
        _record(tx, attempt, envelope, members, ending)
        all_members.append(members)
        if members and ending.reply.outcome is Outcome.ACCEPTED:
            accepted[attempt] = members
    if accepted:
        envelopes.discard_body(tx, *(attempt.envelope_seq for attempt in accepted))
        if senders.open_warnings(tx):
            for attempt, members in accepted.items():
                senders.note_acceptance(tx, attempt, members)
    return all_members


def _record(
    tx: Transaction, attempt: Attempt, envelope: Envelope, members: list[Operation], ending: Ending
) -> None:
    reply, holds_claim = ending.reply, attempt.outcome is None
    if holds_claim:
        _close(tx, attempt, reply, ending.at)
        excused = reply not in _OUR_OWN and breaker.weigh(tx, attempt, envelope, reply)
    if not envelope.member_seqs:  # a test email, which has told the breaker all that it knows
        tx.session.delete(attempt)
        tx.session.delete(envelope)
    elif reply.outcome is Outcome.ACCEPTED:  # a receipt is kept however late it comes
        _accept(tx, attempt, envelope, members, reply, late=not holds_claim)
    elif holds_claim:
        _fail(tx, attempt, envelope, members, reply, excused=excused)


def _close(tx: Transaction, attempt: Attempt, reply: Reply, ended_at: datetime) -> None:
    attempt.ended_at, attempt.outcome = ended_at, reply.outcome
    attempt.status, attempt.error, attempt.message = reply.status, reply.error, reply.message
    tx.totals.count(f"attempts.{reply.outcome}")
    if reply not in _OUR_OWN:
        tx.totals.observe("provider_latency", ended_at - attempt.started_at)


def _accept(
    tx: Transaction,
    attempt: Attempt,
    envelope: Envelope,
    members: list[Operation],
    reply: Reply,
    *,
    late: bool,
) -> None:
    attempt.reference = reply.reference
    receipts = dict(zip(envelope.member_seqs, reply.receipts, strict=True))
    source = Source.LATE_REPLY if late else Source.REPLY
    for op in members:
        op.last_attempt_at = attempt.ended_at
        keep_receipt(tx, op, receipts[op.seq], source, attempt=attempt)
        if reply.refused_recipients:
            for address, why in reply.refused_recipients.items():
                note_delivery(tx, op, Delivery.BOUNCED, recipients=[address], detail=why)


def _fail(
    tx: Transaction,
    attempt: Attempt,
    envelope: Envelope,
    members: list[Operation],
    reply: Reply,
    *,
    excused: bool,
) -> None:
    # A webhook may have completed some while the request was open.
    waiting = [op for op in members if op.state is State.SENDING]
    at_fault = culprits(members, reply)
    bystanders = set(waiting).difference(at_fault)
    attempt.counted = not (excused or bystanders or reply.outcome is Outcome.NOT_SENT)
    for op in waiting:
        _learn(tx, op, attempt, envelope, reply)
    doubtful = [op for op in waiting if op.in_doubt]
    if not doubtful:
        envelopes.discard_body(tx, envelope.seq)
    if not waiting:
        return
    if reply.outcome is Outcome.SENDER_REFUSED:
        senders.note_refusal(tx, attempt, [op for op in waiting if op not in bystanders], reply)

    half = (len(members) + 1) // 2
    # One wait for all, so that the members come due together.
    due_at = tx.now + _wait(tx, waiting, reply)
    replays = envelopes.replay_steps(tx, doubtful, due_at=due_at) if doubtful else {}
    for op in waiting:
        if reply.outcome is Outcome.QUOTA and len(members) > 1:
            op.batch_limit = half  # what is left of the quota may do for fewer
        if op in bystanders:
            step = _part_company(tx, op, None if at_fault else half)
        else:
            step = (
                _stop_or_fall_back(tx, op, reply)
                or replays.get(op)
                or send_step(op, Reason.RETRY, due_at=due_at, now=tx.now)
            )
        move(tx, op, step, Event.ATTEMPT_ENDED, attempt=attempt)


def _part_company(tx: Transaction, op: Operation, batch_limit: int | None) -> Step:
    """Its batch was refused for what may be another's fault, which must cost it nothing."""
    if op.in_doubt:  # it cannot leave its envelope
        return person_step(op, Reason.REFUSED)
    op.batch_limit, op.failures = batch_limit or op.batch_limit, max(0, op.failures - 1)
    return send_step(op, Reason.SPLIT, due_at=op.first_due_at, now=tx.now)


def _learn(
    tx: Transaction, op: Operation, attempt: Attempt, envelope: Envelope, reply: Reply
) -> None:
    op.attempts_left -= attempt.counted
    op.failures += tx.account(op.provider).hold is None  # a probe does not lengthen its backoff
    if reply.outcome is Outcome.UNKNOWN or envelope.acceptance:  # a webhook outweighs a refusal
        doubt_attempt(tx, op, attempt, key_conflict=reply.key_conflict)
    elif reply.outcome is not Outcome.NOT_SENT:
        op.refusal = reply.error or reply.outcome
    if not op.in_doubt:
        op.envelope_seq = None  # certainly unsent, so free to travel in another


def _wait(tx: Transaction, waiting: list[Operation], reply: Reply) -> timedelta:
    if tx.account(waiting[0].provider).hold or reply is TOO_LATE:
        return reply.retry_after  # under a hold, the probes set the pace
    return backoff(
        tx.policy(waiting[0]),
        max(op.failures for op in waiting),
        jitter=tx.ledger.random.random(),
        retry_after=reply.retry_after,
    )


def _stop_or_fall_back(tx: Transaction, op: Operation, reply: Reply) -> Step | None:
    """The step after a reply that trying the same again would not change."""
    if reply is INTERNAL_ERROR:
        return person_step(op, Reason.SET_ASIDE)
    if reply.outcome is Outcome.REFUSED:
        return person_step(op, Reason.REFUSED)
    if reply.outcome is not Outcome.SENDER_REFUSED:
        return None
    addresses = select(Recipient.address).filter_by(operation_seq=op.seq)
    policy, providers = tx.policy(op), tx.ledger.providers.values()
    fallback = fallback_for(op, policy, providers, lambda: tx.connection.scalars(addresses))
    if fallback is None:
        return person_step(op, Reason.SENDER_REFUSED)
    op.fallback_from, op.attempts_left, op.failures = fallback, policy.max_attempts, 0
    return send_step(op, Reason.FALLBACK, due_at=op.first_due_at, now=tx.now)
