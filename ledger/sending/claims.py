"""Commits to a request before it leaves: the envelope, the attempt and the spend."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog
from sqlalchemy import bindparam, select

from ledger.core import Ledger, Transaction
from ledger.errors import UnavailableError
from ledger.limits import pacing
from ledger.model import Attempt, Envelope, Operation
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.operations import envelopes
from ledger.operations.lifecycle import move
from ledger.operations.steps import person_step, replay_step
from ledger.sending import breaker
from ledger.sending.queue import choose

UPLOAD_BYTES_PER_SECOND = 1_000_000  # the slowest link that a large body is given time for
GRACE = timedelta(seconds=10)  # after an attempt's timeout, for its worker to write the outcome

_LAPSED = select(Attempt.seq, Attempt.times_out_at).where(
    Attempt.outcome.is_(None), Attempt.times_out_at <= bindparam("cutoff")
)

log = structlog.get_logger()


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A committed attempt, and the right to transmit it once."""

    attempt_seq: int
    provider: str
    key: str
    body: bytes
    operation_ids: Sequence[str]
    leaves_at: datetime
    leave_by: datetime  # later than this, the checks made for it no longer hold
    times_out_at: datetime


def claim_next(ledger: Ledger) -> Claim | None:
    """Claim the next request that limits allow, dealing on the way with mail that cannot go."""
    while True:
        chosen: list[int] = []
        try:
            with ledger.write() as tx:
                if not (chosen := choose(tx)):
                    return None
                claim = _claim(tx, tx.operations(chosen))
        except UnavailableError:
            raise
        except Exception:
            if not chosen:
                raise
            log.exception("claim_failed", emails=len(chosen))
            with ledger.write() as tx:
                _set_aside(tx, tx.operations(chosen))
        else:
            if claim:
                return claim


def lapsed_claims(tx: Transaction) -> dict[int, datetime]:
    """The attempts whose worker has not reported back, each with when it timed out."""
    return dict(tx.connection.execute(_LAPSED, {"cutoff": tx.now - GRACE}).all())


def _claim(tx: Transaction, chosen: list[Operation]) -> Claim | None:
    if chosen[0].in_doubt:
        return _claim_replay(tx, chosen[0])
    envelope, body = envelopes.freeze(tx, chosen)
    return _start_attempt(tx, envelope, body, members=chosen, limits=[o.give_up_at for o in chosen])


def _claim_replay(tx: Transaction, op: Operation) -> Claim | None:
    """The replay was planned a while ago. Whether it is safe is decided now, for every member."""
    doubtful, terms = envelopes.companions_in_doubt(tx, op), envelopes.replay_terms(tx, op)
    steps = [replay_step(member, terms, due_at=tx.now, now=tx.now) for member in doubtful]
    if all(step.next is Next.AUTOMATIC for step in steps):
        envelope = envelopes.envelope_of(tx, op)
        assert envelope
        body, members = envelopes.frozen_body(tx, envelope), tx.operations(envelope.member_seqs)
        limits = [step.give_up_at for step in steps]
        return _start_attempt(tx, envelope, body, members=members, limits=limits)
    for member, step in zip(doubtful, steps, strict=True):
        if member.next is Next.AUTOMATIC:
            own_fault = step.next is not Next.AUTOMATIC
            stop = step if own_fault else person_step(member, Reason.BATCH_STOPPED)
            move(tx, member, stop, Event.STOPPED)
    return None


def _start_attempt(
    tx: Transaction,
    envelope: Envelope,
    body: bytes,
    *,
    members: list[Operation],
    limits: list[datetime | None],
) -> Claim:
    account = tx.account(envelope.provider)
    is_replay = any(op.in_doubt for op in members)
    if account.hold:
        breaker.note_probe(tx, account, fresh=not is_replay)
    slot = pacing.take_send_slot(tx, envelope.provider)
    timeout = tx.provider(envelope.provider).abilities.timeout
    attempt = Attempt(
        envelope_seq=envelope.seq,
        provider=envelope.provider,
        sender=members[0].sending_as,
        size=len(body),
        is_replay=is_replay,
        started_at=slot,
        times_out_at=slot + timeout + timedelta(seconds=len(body) // UPLOAD_BYTES_PER_SECOND),
    )
    tx.session.add(attempt)
    tx.session.flush()
    in_flight = Step(State.SENDING, Next.AUTOMATIC, Reason.IN_FLIGHT)
    for op in members:
        if op.receipt is None:
            op.envelope_seq, op.attempts = envelope.seq, op.attempts + 1
            move(tx, op, in_flight, Event.ATTEMPT_STARTED, attempt=attempt)
    return Claim(
        attempt_seq=attempt.seq,
        provider=envelope.provider,
        key=envelope.key,
        body=body,
        operation_ids=[op.id for op in members],
        leaves_at=slot,
        # With less than half its time left, a request would too easily end in doubt.
        leave_by=min(slot + timeout / 2, *filter(None, limits)),
        times_out_at=attempt.times_out_at,
    )


def _set_aside(tx: Transaction, chosen: list[Operation]) -> None:
    """Nothing was committed, so nothing was sent. Members of a batch try again singly."""
    for op in chosen:
        if len(chosen) > 1:
            op.batch_limit = 1
        elif op.due_at:
            move(tx, op, person_step(op, Reason.SET_ASIDE), Event.STOPPED)
