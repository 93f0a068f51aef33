"""What a person must know, and supply, before acting on some operations."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, func, select

from ledger.actions import Action
from ledger.actions.approval import pending_request
from ledger.core import Transaction
from ledger.evidence.grounds import evidence_for
from ledger.model import Evidence, Operation, ResendRequest, Run, RunItem, Verdict
from ledger.model.states import Reason

MOST_LISTED = 20

_PENDING = (ResendRequest.operation_seq == Operation.seq) & (
    ResendRequest.verdict == Verdict.PENDING
)


@dataclass(frozen=True)
class RequestGroup:
    """Requests for a resend that one person made for one reason."""

    requested_by: str
    reason: str
    evidence: Evidence
    manual_check: str | None
    count: int
    oldest_lookup_at: datetime | None
    cancels: int  # how many of the emails somebody had asked to cancel


def fields_to_fill(tx: Transaction, action: Action, ops: Sequence[Operation]) -> list[str]:
    """The action's fields, less those that none of these operations calls for."""

    def called_for(field: str, op: Operation) -> bool:
        if field == "manual_check" and evidence_for(tx, op) is Evidence.MANUAL_CHECK:
            request = pending_request(tx, op)
            return not (request and request.manual_check)
        return field == "no_token" and tx.policy(op).resendable is None

    return [
        field
        for field in action.fields
        if field not in ("manual_check", "no_token") or any(called_for(field, op) for op in ops)
    ]


def one_of_each_kind(tx: Transaction, run: Run) -> list[Operation]:
    """Enough of a run's selection to tell which fields it calls for."""
    kinds = (Operation.category, Operation.finding, Operation.delivery, ResendRequest.evidence)
    firsts = _of_run(run, func.min(Operation.seq)).outerjoin(ResendRequest, _PENDING)
    return tx.operations(tx.connection.scalars(firsts.group_by(*kinds)).all())


def pending_requests(tx: Transaction, run: Run) -> list[RequestGroup]:
    alike = [
        getattr(ResendRequest, name)
        for name in ("requested_by", "reason", "evidence", "manual_check")
    ]
    cancels = func.count().filter(Operation.stop == Reason.WITHDRAWN)
    query = _of_run(run, *alike, func.count(), func.min(Operation.finding_at), cancels)
    query = query.join(ResendRequest, _PENDING).group_by(*alike).order_by(func.count().desc())
    return [RequestGroup(*row) for row in tx.connection.execute(query)]


def first_skipped(tx: Transaction, run: Run) -> list[Operation]:
    query = _of_run(run, Operation).where(RunItem.skipped_because.is_not(None))
    return list(tx.session.scalars(query.order_by(RunItem.operation_seq).limit(MOST_LISTED)))


def _of_run(run: Run, *columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).select_from(RunItem).join(Operation).where(RunItem.run_seq == run.seq)
