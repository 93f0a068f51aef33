"""Commits to requests before they leave: the envelopes, the attempts and the spend."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice

import structlog
from sqlalchemy import bindparam, select

from ledger.core import Ledger, Transaction
from ledger.errors import UnavailableError
from ledger.evidence.moves import move
from ledger.formats.compression import decompress
from ledger.limits import pacing
from ledger.model import Attempt, Envelope, Operation
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.operations import envelopes, routine
from ledger.operations.envelopes import Group, Packed
from ledger.operations.steps import person_step
from ledger.providers.mailbox import mailbox_request
from ledger.sending import failover, probes
from ledger.sending.bookmark import Bookmark, count_turn
from ledger.sending.picking import Pick, picks
from ledger.sending.screening import Screen

UPLOAD_BYTES_PER_SECOND = 1_000_000  # the slowest link that a large body is given time for
GRACE = timedelta(seconds=10)  # after an attempt's timeout, for its worker to write the outcome
EMAILS_PER_TURN = 100  # past this a turn claims no more, since other writers are waiting

_IN_FLIGHT = Step(State.SENDING, Next.AUTOMATIC, Reason.IN_FLIGHT)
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
    stored_body: bytes
    operation_ids: Sequence[str]
    leaves_at: datetime
    leave_by: datetime  # later than this, the checks made for it no longer hold
    times_out_at: datetime
    bookmark: Bookmark | None = None  # given once its whole turn is claimed

    @property
    def body(self) -> bytes:
        return decompress(self.stored_body)


def claim_some(tx: Transaction, *, most: int, ended: Container[int] = ()) -> list[Claim]:
    chosen, emails = [], 0
    for pick in islice(picks(tx, ended), most):
        chosen.append(pick)
        if (emails := emails + len(pick.seqs)) >= EMAILS_PER_TURN:
            break
    return _claim(tx, chosen) if chosen else []


def claim_next(ledger: Ledger) -> Claim | None:
    """Claim one request in a turn of its own, dealing on the way with mail that cannot go."""
    while True:
        pick = None
        try:
            with ledger.write() as tx:
                if (pick := next(picks(tx), None)) is None:
                    return None
                claims = _claim(tx, [pick])
        except UnavailableError:
            raise
        except Exception:
            if pick is None or not pick.seqs:
                raise
            log.exception("claim_failed", emails=len(pick.seqs))
            with ledger.write() as tx:
                _set_aside(tx, tx.operations(pick.seqs))
        else:
            if claims:
                return claims[0]


def lapsed_claims(tx: Transaction) -> dict[int, datetime]:
    """The attempts whose worker has not reported back, each with when it timed out."""
    return dict(tx.tuples(_LAPSED, cutoff=tx.now - GRACE))


def _claim(tx: Transaction, chosen: list[Pick]) -> list[Claim]:
    bookmark = count_turn(tx)
    screen = Screen(tx, {seq: provider for provider, seqs in chosen for seq in seqs})
    ops = screen.ops
    claims: list[Claim | None] = []
    groups = []
    for provider, seqs in chosen:
        members = [ops[seq] for seq in sorted(seqs)]
        if not members:
            claims.append(_claim_test(tx, provider))
        elif members[0].in_doubt:
            claims.append(_claim_replay(tx, members[0]))
        elif not (members := [op for op in members if screen.passes(op, provider)]):
            continue
        elif provider == members[0].provider:
            groups.append(Group(members))
        else:
            groups.append(failover.lend(tx, members, provider, picked=ops))
    fresh = envelopes.freeze(tx, [group for group in groups if group.members], screen.only_to)
    limits = {op.seq: op.give_up_at for op in ops.values()}
    claims += _start_attempts(tx, fresh, limits)
    return [replace(claim, bookmark=bookmark) for claim in claims if claim]


def _claim_replay(tx: Transaction, op: Operation) -> Claim | None:
    """The replay was planned a while ago. Whether it is safe is decided now, for every member."""
    steps = envelopes.replay_steps(tx, envelopes.companions_in_doubt(tx, op), due_at=tx.now)
    if all(step.next is Next.AUTOMATIC for step in steps.values()):
        limits = {member.seq: step.give_up_at for member, step in steps.items()}
        return _start_attempts(tx, [envelopes.thaw(tx, op)], limits)[0]
    for member, step in steps.items():
        if member.next is Next.AUTOMATIC:
            own_fault = step.next is not Next.AUTOMATIC
            stop = step if own_fault else person_step(member, Reason.BATCH_STOPPED)
            move(tx, member, stop, Event.STOPPED)
    return None


def _claim_test(tx: Transaction, provider: str) -> Claim:
    """The test email is no operation. Its envelope has no member, and goes with its outcome."""
    request = mailbox_request(tx.provider(provider))
    assert request
    credential = tx.provider(provider).credential
    envelope = Envelope(key=request.key, provider=provider, member_seqs=[], credential=credential)
    tx.session.add(envelope)
    tx.session.flush()
    [claim] = _start_attempts(tx, [Packed(envelope, request.body, [])], {})
    return replace(claim, operation_ids=request.operation_ids)


def _start_attempts(
    tx: Transaction, packed: list[Packed], limits: dict[int, datetime | None]
) -> list[Claim]:
    """`limits` says, by operation, when sending it stops being allowed."""
    attempts = tx.insert_plain(routine.ATTEMPT, [_new_attempt(tx, parcel) for parcel in packed])
    claims = []
    for attempt, (envelope, body, members) in zip(attempts, packed, strict=True):
        for op in members:
            if op.receipt is None:
                op.envelope_seq, op.attempts = envelope.seq, op.attempts + 1
                move(tx, op, _IN_FLIGHT, Event.ATTEMPT_STARTED, attempt=attempt)
        # With less than half its time left, a request would too easily end in doubt.
        half_time = attempt.started_at + tx.provider(envelope.provider).abilities.timeout / 2
        claim = Claim(
            attempt_seq=attempt.seq,
            provider=envelope.provider,
            key=envelope.key,
            stored_body=body,
            operation_ids=[op.id for op in members],
            leaves_at=attempt.started_at,
            leave_by=min([half_time, *filter(None, (limits.get(op.seq) for op in members))]),
            times_out_at=attempt.times_out_at,
        )
        claims.append(claim)
    return claims


def _new_attempt(tx: Transaction, packed: Packed) -> dict[str, object]:
    envelope, _, members = packed
    account = tx.account(envelope.provider)
    is_replay = any(op.in_doubt for op in members)
    if account.hold or not members:
        probes.note_probe(tx, account, test=not members, replay=is_replay)
    slot = pacing.take_send_slot(tx, envelope.provider)
    upload = timedelta(seconds=packed.size // UPLOAD_BYTES_PER_SECOND)
    senders = {op.sending_as for op in members}
    return {
        "envelope_seq": envelope.seq,
        "provider": envelope.provider,
        "sender": senders.pop() if len(senders) == 1 else None,
        "size": packed.size,
        "is_replay": is_replay,
        "started_at": slot,
        "times_out_at": slot + tx.provider(envelope.provider).abilities.timeout + upload,
    }


def _set_aside(tx: Transaction, chosen: list[Operation]) -> None:
    """Nothing was committed, so nothing was sent. Members of a batch try again singly."""
    for op in chosen:
        if len(chosen) > 1:
            op.batch_limit = 1
        elif op.due_at:
            move(tx, op, person_step(op, Reason.SET_ASIDE), Event.STOPPED)
