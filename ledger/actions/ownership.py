"""Actions that send nothing: who is dealing with an operation, and when they are done."""

from dataclasses import replace
from difflib import get_close_matches

from ledger.access.users import list_users, user_name
from ledger.actions.base import ROLE, Deed, Form
from ledger.core import Transaction
from ledger.errors import InvalidError
from ledger.evidence.moves import ban, drop_request, move
from ledger.evidence.receipts import drop_claim
from ledger.model import Verdict
from ledger.model.states import Ban, Event, Next, Reason, Step
from ledger.notifications import events
from ledger.notifications.notices import notify
from ledger.operations import cases


def possible_owners(tx: Transaction) -> list[str]:
    """The owners that policies name, and the users who can take a step."""
    users = [u.name for u in list_users(tx) if u.active and u.role.includes(ROLE)]
    return list(dict.fromkeys([*sorted(p.owner for p in tx.settings.policy.values()), *users]))


def read_owner(tx: Transaction, form: Form) -> Form:
    owners = {user_name(owner): owner for owner in possible_owners(tx)}
    if (typed := user_name(form.owner)) in owners:
        return replace(form, owner=owners[typed])
    [nearest] = get_close_matches(typed, owners, n=1, cutoff=0)
    raise InvalidError(
        f"“{form.owner[:100]}” is neither a user who can act nor a policy's owner. "
        f"The nearest is {owners[nearest]}."
    )


def claim(deed: Deed) -> None:
    _assign(deed, deed.actor)


def hand_over(deed: Deed) -> None:
    _assign(deed, deed.form.owner)


def note(deed: Deed) -> None:
    deed.tx.record(deed.op, Event.NOTED, actor=deed.actor, note=deed.form.remark)


def close(deed: Deed) -> None:
    drop_request(deed.tx, deed.op, Verdict.DECLINED)
    ban(deed.op, Ban.CLOSED)
    step = Step(deed.op.state, Next.NONE, Reason.CLOSED)
    move(deed.tx, deed.op, step, Event.CLOSED, actor=deed.actor, note=deed.form.remark)


def request_token(deed: Deed) -> None:
    tx, op, owner = deed.tx, deed.op, deed.tx.policy(deed.op).owner
    cases.assign(tx, op, owner)
    told = {"app_told": events.listens(tx, op.app), "people_told": bool(tx.settings.notice_url)}
    step = Step(op.state, Next.PERSON, Reason.AWAITING_TOKEN)
    facts = {"owner": owner, **told}
    move(tx, op, step, Event.TOKEN_REQUESTED, actor=deed.actor, note=deed.form.remark, facts=facts)
    events.request_token(tx, op)
    burst = f"token/{op.incident_seq}/{op.category}/{int(tx.now.timestamp()) // 600}"
    text = f"{owner}: {op.app} should issue new tokens for {op.category} mail."
    notify(tx, burst, text, f"/triage/{op.incident_seq}")


def take_back(deed: Deed) -> None:
    tx, op, note = deed.tx, deed.op, deed.form.remark
    if op.reason is Reason.RECEIPT_UNCONFIRMED:
        drop_claim(tx, op, actor=deed.actor, note=note)
    else:
        move(tx, op, cases.back_to_owner(tx, op), Event.TAKEN_BACK, actor=deed.actor, note=note)


def _assign(deed: Deed, owner: str) -> None:
    facts = {"from": deed.op.owner, "to": owner}
    cases.assign(deed.tx, deed.op, owner)
    deed.tx.record(deed.op, Event.ASSIGNED, actor=deed.actor, note=deed.form.remark, facts=facts)
