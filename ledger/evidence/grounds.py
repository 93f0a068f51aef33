"""The grounds on which an email may be resent."""

from datetime import timedelta

from sqlalchemy import exists, select

from ledger.core import Transaction
from ledger.model import Evidence, Finding, Operation, Recipient
from ledger.operations.lifecycle import chain
from ledger.providers.interface import Delivery

LOOKUP_IS_RECENT_FOR = timedelta(minutes=15)

_OF_FINDING = {Finding.ABSENT: Evidence.ABSENT, Finding.INCONCLUSIVE: Evidence.MANUAL_CHECK}


def evidence_for(tx: Transaction, op: Operation) -> Evidence | None:
    """Whatever its age. Any copy in doubt may be the one that arrived, so the weakest counts."""
    if partly_delivered(tx, op):
        return None
    grounds = [_own_evidence(copy) for copy in copies_to_check(tx, op)]
    return min(filter(None, grounds), key=strength) if all(grounds) else None


def copies_to_check(tx: Transaction, op: Operation) -> list[Operation]:
    return [op, *(copy for copy in chain(tx, op) if copy.in_doubt)]


def evidence_is_stale(tx: Transaction, op: Operation) -> bool:
    if op.finding is not Finding.ABSENT or op.receipt:
        return False
    assert op.finding_at
    return tx.now - op.finding_at > LOOKUP_IS_RECENT_FOR


def partly_delivered(tx: Transaction, op: Operation) -> bool:
    """It failed for some recipients, but a resend would go to those who have it as well."""
    if op.delivery is not Delivery.FAILED or op.recipient_count == 1:
        return False
    has_it = Recipient.delivery.in_([Delivery.DELIVERED, Delivery.COMPLAINED])
    return bool(
        tx.session.scalar(select(exists().where(Recipient.operation_seq == op.seq, has_it)))
    )


def strength(evidence: Evidence) -> int:
    return list(Evidence).index(evidence)


def _own_evidence(op: Operation) -> Evidence | None:
    if op.delivery is Delivery.FAILED:
        # The backup cannot show whether somebody has resent it since.
        return Evidence.MANUAL_CHECK if op.restored else Evidence.FAILED
    if op.receipt and (op.delivery or op.read_back_at):
        return None
    return _OF_FINDING.get(op.finding) if op.finding else None
