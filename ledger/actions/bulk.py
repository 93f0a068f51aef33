"""One action on many operations: a frozen selection, a preview, and a run in the background."""

from collections import Counter
from dataclasses import asdict, dataclass

from sqlalchemy import func, insert, literal, select

from ledger.access.audit import Actor, audit
from ledger.access.users import active_user
from ledger.actions.base import Action, Form
from ledger.actions.catalog import find_action, recommended
from ledger.core import Transaction
from ledger.errors import ForbiddenError, InvalidError, LedgerError, NotFoundError
from ledger.model import Operation, Role, Run, RunItem, RunStatus
from ledger.operations.search import Search, matching

LARGEST_SELECTION = 100_000
PREVIEWED = 200
CHUNK = 50  # for each transaction, so that urgent mail gets its turn in between


@dataclass(frozen=True)
class Preview:
    cost: int  # at most, in millionths
    sample: list[Operation]  # the first few, on which the action was tried for fit
    obstacles: Counter[str]  # why some of the sample would be skipped


def select_for(
    tx: Transaction, actor: Actor, action_name: str, search: Search, *, as_recommended: bool = False
) -> Run:
    """Freeze what matches now. Whatever comes to match later is not touched."""
    action = find_action(action_name)
    actor.require(action.role)
    if not action.in_bulk:
        raise InvalidError(f"“{action.label}” works on one email at a time.")
    run = Run(
        action=action.name,
        actor=actor.name,
        as_recommended=as_recommended,
        form={},
        created_at=tx.now,
        status=RunStatus.PREVIEW,
        total=0,
    )
    tx.session.add(run)
    tx.session.flush()
    selected = matching(tx, search).add_columns(literal(run.seq)).limit(LARGEST_SELECTION + 1)
    tx.connection.execute(insert(RunItem).from_select(["operation_seq", "run_seq"], selected))
    run.total = tx.session.scalar(select(func.count()).where(RunItem.run_seq == run.seq)) or 0
    if run.total == 0:
        raise InvalidError("Nothing is selected.")
    if run.total > LARGEST_SELECTION:
        raise InvalidError(f"A run takes at most {LARGEST_SELECTION:,} emails. Narrow the search.")
    return run


def find_run(tx: Transaction, seq: int) -> Run:
    run = tx.session.get(Run, seq)
    if run is None:
        raise NotFoundError("There is no such run.")
    return run


def preview(tx: Transaction, actor: Actor, run: Run) -> Preview:
    action, sample = find_action(run.action), [op for _, op in _next_items(tx, run, PREVIEWED)]
    recipients = (
        select(Operation.provider, func.sum(Operation.recipient_count))
        .join(RunItem)
        .where(RunItem.run_seq == run.seq)
        .group_by(Operation.provider)
    )
    cost = sum(
        int(count) * tx.provider(provider).abilities.price
        for provider, count in tx.connection.execute(recipients)
    )
    obstacles = Counter(
        filter(None, (_unfit(tx, run, op) or action.refusal(tx, op, actor) for op in sample))
    )
    return Preview(cost if action.spends else 0, sample, obstacles)


def start(tx: Transaction, actor: Actor, run: Run, form: Form) -> None:
    """Does nothing the second time, so a double click adds nothing."""
    if actor.name != run.actor:
        raise ForbiddenError(f"This selection is {run.actor}'s. Make your own.")
    find_action(run.action).validate(actor, form)
    if run.status is RunStatus.PREVIEW:
        run.status, run.form = RunStatus.RUNNING, asdict(form)
        note = f"{run.total:,} selected. {form.remark or ''}".strip()
        audit(tx, actor, run.action, f"run {run.seq}", note)


def stop(tx: Transaction, actor: Actor, run: Run) -> None:
    actor.require(Role.ONCALL)
    if run.status is RunStatus.RUNNING:
        run.status = RunStatus.STOPPED
        audit(tx, actor, "stop_run", f"run {run.seq}", f"After {run.acted:,} of {run.total:,}")


def skipped(tx: Transaction, run: Run) -> dict[str, int]:
    """How many were skipped, by the reason, commonest first."""
    query = (
        select(RunItem.skipped_because, func.count())
        .where(RunItem.run_seq == run.seq, RunItem.skipped_because.is_not(None))
        .group_by(RunItem.skipped_because)
        .order_by(func.count().desc())
    )
    return {why: count for why, count in tx.connection.execute(query) if why}


def running(tx: Transaction) -> list[Run]:
    return list(tx.session.scalars(select(Run).filter_by(status=RunStatus.RUNNING)))


def advance(tx: Transaction, run: Run) -> None:
    """Each operation is judged as it stands now, with the rights that its actor has now."""
    user, action = active_user(tx, run.actor), find_action(run.action)
    if user is None:
        run.status = RunStatus.STOPPED
        return
    actor, form = Actor(user.name, user.role), Form(**run.form)
    items = _next_items(tx, run, CHUNK)
    for item, op in items:
        if why := _unfit(tx, run, op) or _try(tx, action, op, actor, form):
            item.skipped_because, run.skipped = why, run.skipped + 1
        else:
            run.acted += 1
        run.cursor = op.seq
    if len(items) < CHUNK:
        run.status = RunStatus.DONE


def _unfit(tx: Transaction, run: Run, op: Operation) -> str | None:
    """A group was selected by what one of its members needed. Each must need it itself."""
    better = recommended(tx, op) if run.as_recommended else None
    return (
        f"Its recommended step is “{better.label}”."
        if better and better.name != run.action
        else None
    )


def _try(tx: Transaction, action: Action, op: Operation, actor: Actor, form: Form) -> str | None:
    try:
        action.run(tx, op, actor, form)
    except LedgerError as refusal:
        return str(refusal)
    return None


def _next_items(tx: Transaction, run: Run, limit: int) -> list[tuple[RunItem, Operation]]:
    query = (
        select(RunItem, Operation)
        .join(Operation)
        .where(RunItem.run_seq == run.seq, RunItem.operation_seq > run.cursor)
        .order_by(RunItem.operation_seq)
        .limit(limit)
    )
    return [(item, op) for item, op in tx.session.execute(query)]
