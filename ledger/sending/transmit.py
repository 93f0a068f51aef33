"""Carries out a claim: the request, with no transaction open, and then the record of it."""

from datetime import datetime, timedelta

import structlog

from ledger.core import Ledger
from ledger.errors import UnavailableError
from ledger.model import Operation
from ledger.providers.interface import Outcome, Reply, Request
from ledger.sending.claims import Claim
from ledger.sending.outcomes import INTERNAL_ERROR, TOO_LATE, record_reply

# A receipt is worth waiting for the database. After this, a replay or a lookup finds it again.
RECORD_PATIENCE = timedelta(seconds=20)

log = structlog.get_logger()


def transmit(ledger: Ledger, claim: Claim) -> None:
    ledger.clock.sleep_until(claim.leaves_at)
    reply = _send(ledger, claim)
    members = record_or_set_aside(ledger, claim.attempt_seq, reply, ended_at=ledger.clock.now())
    _log(claim, reply, members)


def record_or_set_aside(
    ledger: Ledger, attempt_seq: int, reply: Reply, *, ended_at: datetime
) -> list[Operation]:
    try:
        return _record(ledger, attempt_seq, reply, ended_at)
    except UnavailableError:
        raise
    except Exception:
        log.exception("reply_not_recorded", attempt=attempt_seq)
        return _record(ledger, attempt_seq, INTERNAL_ERROR, ended_at)


def _send(ledger: Ledger, claim: Claim) -> Reply:
    now = ledger.clock.now()
    if now >= claim.leave_by:
        return TOO_LATE
    request = Request(
        key=claim.key,
        body=claim.body,
        operation_ids=claim.operation_ids,
        timeout=claim.times_out_at - now,
    )
    try:
        return ledger.provider(claim.provider).send(request)
    except Exception:
        log.exception("send_raised", attempt=claim.attempt_seq)
        return INTERNAL_ERROR


def _record(ledger: Ledger, attempt_seq: int, reply: Reply, ended_at: datetime) -> list[Operation]:
    while True:
        try:
            with ledger.write() as tx:
                return record_reply(tx, attempt_seq, reply, ended_at=ended_at)
        except UnavailableError:
            if ledger.clock.now() > ended_at + RECORD_PATIENCE:
                raise
            ledger.clock.sleep_until(ledger.clock.now() + timedelta(seconds=0.5))


def _log(claim: Claim, reply: Reply, members: list[Operation]) -> None:
    facts = log.bind(
        operation=claim.operation_ids[0],
        emails=len(claim.operation_ids),
        outcome=reply.outcome,
        status=reply.status,
        attempts=max((op.attempts for op in members), default=0),
    )
    if reply.outcome is not Outcome.ACCEPTED:
        facts.warning("send_failed", error=reply.error)
    elif any(op.fallback_from for op in members):
        facts.warning("sent_from_fallback")
    else:
        facts.info("sent")
