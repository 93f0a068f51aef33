"""A new operation that carries another's email, to all of its recipients or to some."""

from collections.abc import Collection

from pydantic_core import from_json
from sqlalchemy import func, select

from ledger.core import Transaction
from ledger.formats.addresses import Address, search_key
from ledger.formats.wire import derive_id, tagged
from ledger.limits import deadlines
from ledger.model import Content, Operation, Recipient
from ledger.model.states import Reason, State
from ledger.operations.addressing import ADDRESSED, addressed
from ledger.operations.steps import send_step
from ledger.warnings.failovers import own_provider

_INHERITED = (
    *("app", "category", "trial", "keyless", "event", "caller_key", "version", "lineage"),
    *("content_hash", "likeness", "sender", "subject", "warning_seq"),
)


def resend_id(original: Operation, earlier_resends: int) -> str:
    return derive_id(original.id, "resend", earlier_resends)


def add_successor(
    tx: Transaction,
    original: Operation,
    only_to: Collection[str],
    *,
    as_copy: bool,
    same_deadline: bool = False,
) -> Operation:
    """A copy is an email in its own right. A resend joins the chain, and waits for a lookup."""
    earlier = tx.session.scalar(select(func.count()).where(Operation.follows_id == original.id))
    id = resend_id(original, earlier or 0)
    content, policy = tx.session.get_one(Content, original.seq), tx.policy(original)
    email = addressed(from_json(content.body), only_to)
    addresses = [
        Address.parse(text).address for field in ADDRESSED for text in email.get(field, ())
    ]
    keys, body = set(map(search_key, addresses)), tagged(email, id)
    due_at = max(tx.now, original.first_due_at)
    if not as_copy:
        original.chain_id = original.chain_id or original.id
    new = Operation(
        **{name: getattr(original, name) for name in _INHERITED},
        id=id,
        provider=own_provider(tx, original),
        created_at=tx.now,
        follows_id=original.id,
        chain_id=None if as_copy else original.chain_id,
        copy_of=original.known_as if as_copy else original.copy_of,
        first_recipient=addresses[0],
        recipient_count=len(keys),
        size=len(body),
        changed_at=tx.now,
        scheduled_at=due_at if due_at > tx.now else None,
        attempts_left=policy.max_attempts,
        batch_limit=1 if "attachments" in content.outline else None,
    )
    if same_deadline:
        new.deadline, new.deadline_from = original.deadline, original.deadline_from
        new.deadline_is_fixed = original.deadline_is_fixed
    else:
        deadlines.count_from(tx.settings, new, due_at)
    step = send_step(new, Reason.QUEUED, due_at=due_at, now=tx.now)
    new.state, new.next, new.reason = State.UNATTEMPTED, step.next, step.reason
    new.due_at, new.give_up_at = step.due_at, step.give_up_at
    tx.session.add(new)
    tx.session.flush()
    outline = addressed(content.outline, only_to)
    tx.insert(Content, [{"operation_seq": new.seq, "outline": outline, "body": body}])
    tx.insert(
        Recipient,
        [
            {"operation_seq": new.seq, "address": key, "domain": key.rpartition("@")[2]}
            for key in keys
        ],
    )
    return new
