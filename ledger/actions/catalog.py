"""All the actions: performing one, and choosing the one to recommend."""

from ledger.access.audit import COMMAND_LINE, Actor, audit
from ledger.actions import approval, doubt, ownership, unsent
from ledger.actions.base import Action, Form
from ledger.core import Ledger, Transaction
from ledger.errors import NotFoundError
from ledger.model import Operation
from ledger.model.states import Next, Reason

ACTIONS: dict[str, Action] = {
    action.name: action()
    for action in (
        doubt.LookUp,
        doubt.Replay,
        doubt.RecordReceipt,
        approval.RequestResend,
        approval.Approve,
        approval.Decline,
        approval.RequestToken,
        unsent.Retry,
        unsent.Revive,
        unsent.Cancel,
        ownership.Close,
        ownership.Claim,
        ownership.HandOver,
        ownership.Note,
    )
}


def find_action(name: str) -> Action:
    if name not in ACTIONS:
        raise NotFoundError("There is no such action.")
    return ACTIONS[name]


def perform(ledger: Ledger, actor: Actor, name: str, operation_id: str, form: Form) -> None:
    action = find_action(name)
    action.validate(actor, form)
    form = action.prepare(ledger, operation_id, form)
    with ledger.write() as tx:
        action.run(tx, tx.operation(operation_id), actor, form)
        audit(tx, actor, name, operation_id, form.remark)


def recommended(tx: Transaction, op: Operation) -> Action | None:
    """The safest step that moves it on, whoever takes it. None if it needs nobody."""
    if op.next is not Next.PERSON:
        return None
    if op.reason is Reason.AWAITING_APPROVAL:
        return ACTIONS["approve"]
    if op.superseded or op.erased_at or op.reason in (Reason.WITHDRAWN, Reason.AWAITING_TOKEN):
        return ACTIONS["close"]
    preferred = ["replay", "retry", "request_resend"]
    if tx.policy(op).resendable is False and (op.finding or not op.in_doubt):
        preferred.append("request_token")
    for name in (*preferred, "revive"):
        if ACTIONS[name].obstacle(tx, op, COMMAND_LINE) is None:
            return ACTIONS[name]
    return ACTIONS["look_up" if op.in_doubt else "close"]
