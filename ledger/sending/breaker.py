"""Tells trouble with the whole account from trouble with one envelope, and probes for its end."""

from datetime import timedelta

from sqlalchemy import select

from ledger.core import Transaction
from ledger.evidence.moves import move
from ledger.model import Account, Attempt, Envelope, HoldKind, Operation
from ledger.model.states import Event, Reason
from ledger.operations.envelopes import replay_terms
from ledger.operations.steps import replay_step, send_step
from ledger.providers.interface import Outcome, Reply

FAILING_ENVELOPES_TO_OPEN = 3
LONGEST_PROBE_GAP = 60
LONGEST_FRESH_PROBE_GAP = 300  # each failed one is another unknown

_FAILURES = (Outcome.UNKNOWN, Outcome.NOT_SENT, Outcome.DEFERRED)
_HOLDS = {Outcome.QUOTA: HoldKind.QUOTA, Outcome.CREDENTIALS: HoldKind.CREDENTIALS}


def note_probe(tx: Transaction, account: Account, *, fresh: bool) -> None:
    account.probes += 1
    account.probe_at = tx.now + _growing(2, account.probes - 1, LONGEST_PROBE_GAP)
    if fresh:
        account.fresh_probes += 1
        account.fresh_probe_at = tx.now + _growing(4, account.fresh_probes, LONGEST_FRESH_PROBE_GAP)


def weigh(tx: Transaction, envelope: Envelope, reply: Reply) -> bool:
    """Learn from a reply. Returns whether it reflects on the account, not on the envelope."""
    account = tx.account(envelope.provider)
    account.rate_limit = reply.rate_limit or account.rate_limit
    if reply.outcome is Outcome.ACCEPTED:
        if len(account.failing) > 1 and not account.hold:
            _return_attempts(tx, account, only_if_used_up=True)  # too little mail to open it
        account.last_accepted_at, account.failing = tx.now, []
        account.hold = account.hold_since = account.hold_error = None
    elif reply.outcome is Outcome.THROTTLED:
        account.throttled_until = tx.now + (reply.retry_after or timedelta(seconds=1))
        return True
    elif reply.outcome in _HOLDS:
        _hold(tx, account, _HOLDS[reply.outcome], reply)
        return True
    elif reply.outcome in _FAILURES and not reply.key_conflict:
        _note_failure(tx, account, envelope, reply)
        return account.hold is not None
    return False


def _note_failure(tx: Transaction, account: Account, envelope: Envelope, reply: Reply) -> None:
    envelope.first_failed_at = envelope.first_failed_at or tx.now
    others_succeed = (
        account.last_accepted_at and account.last_accepted_at > envelope.first_failed_at
    )
    if account.hold or others_succeed or envelope.seq in account.failing:
        return
    if len(account.failing) + 1 < FAILING_ENVELOPES_TO_OPEN:
        account.failing = [*account.failing, envelope.seq]
        return
    _hold(tx, account, HoldKind.OUTAGE, reply)
    _return_attempts(tx, account, only_if_used_up=False)


def _hold(tx: Transaction, account: Account, kind: HoldKind, reply: Reply) -> None:
    account.hold_error = reply.error or f"HTTP {reply.status}"
    if account.hold is not kind:
        account.hold, account.hold_since = kind, tx.now
        account.probes = account.fresh_probes = 0
        account.probe_at = account.fresh_probe_at = tx.now + timedelta(seconds=1)


def _return_attempts(tx: Transaction, account: Account, *, only_if_used_up: bool) -> None:
    """The first victims of an outage were charged before anyone could know that it was one."""
    for envelope in tx.session.scalars(select(Envelope).where(Envelope.seq.in_(account.failing))):
        members = tx.operations(envelope.member_seqs)
        if not only_if_used_up or any(op.reason is Reason.ATTEMPTS_USED for op in members):
            _uncount_failures(tx, envelope, members)


def _uncount_failures(tx: Transaction, envelope: Envelope, members: list[Operation]) -> None:
    charged = tx.session.scalars(select(Attempt).filter_by(envelope_seq=envelope.seq, counted=True))
    returned = [attempt for attempt in charged if attempt.outcome in _FAILURES]
    for attempt in returned:
        attempt.counted = False
    for op in members if returned else ():
        op.attempts_left += len(returned)
        if _may_resume(op):
            step = (
                replay_step(op, replay_terms(tx, op), due_at=tx.now, now=tx.now)
                if op.in_doubt
                else send_step(op, Reason.RETRY, due_at=tx.now, now=tx.now)
            )
            move(tx, op, step, Event.ATTEMPTS_RETURNED)


def _may_resume(op: Operation) -> bool:
    """Mail that is certainly unsent was reported `failed`, and its app may have sent it anew."""
    return op.reason is Reason.ATTEMPTS_USED and op.in_doubt


def _growing(factor: int, times: int, longest: int) -> timedelta:
    return timedelta(seconds=min(factor ** min(times, 10), longest))
