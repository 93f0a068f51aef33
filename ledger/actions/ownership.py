"""Actions that send nothing: who is dealing with an operation, and when they are done."""

from ledger.access.audit import Actor, written
from ledger.actions.base import Action, Form
from ledger.core import Transaction
from ledger.model import Operation, Verdict
from ledger.model.states import Event, Next, Reason, State, Step
from ledger.operations.lifecycle import move
from ledger.operations.withdrawal import drop_pending_request

_NEEDS_NOBODY = "It is not waiting for a person."


class Claim(Action):
    name, label, done = "claim", "Claim", "It is yours."
    summary = "Makes you its owner, so that others know that you are on it."

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        if op.owner == actor.name:
            return "It is already yours."
        return None if op.next is Next.PERSON else _NEEDS_NOBODY

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        tx.record(op, Event.ASSIGNED, actor=actor.name, note=f"Taken over from {op.owner}.")
        op.owner = actor.name


class HandOver(Action):
    name, label, done = "hand_over", "Hand over", "Handed over."
    summary = "Gives it to another person or team, with a note on where it stands."
    fields = ("owner", "note")
    required = ("owner", "the new owner")

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        return None if op.next is Next.PERSON else _NEEDS_NOBODY

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        op.owner = written(form.owner, "the new owner")
        note = f"Handed to {op.owner}. {form.remark or ''}".strip()
        tx.record(op, Event.ASSIGNED, actor=actor.name, note=note)


class Note(Action):
    name, label, done = "note", "Add a note", "Noted."
    summary = "Adds a line to its trail, for whoever looks next."
    fields = ("note",)
    required = ("note", "a note")

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        return None

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        tx.record(op, Event.NOTED, actor=actor.name, note=form.remark)


class Close(Action):
    name, label, done = "close", "Close without sending", "Closed. Nothing more will be sent."
    summary = "Ends the work for good. What is known does not change: an unknown stays unknown."
    fields = ("note",)
    required = ("note", "a reason")

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        replay_queued = op.state is State.UNKNOWN and op.next is Next.AUTOMATIC
        return None if op.next is Next.PERSON or replay_queued else _NEEDS_NOBODY

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        drop_pending_request(tx, op, Verdict.DECLINED)
        op.forbid_sending(Reason.CLOSED)
        step = Step(op.state, Next.NONE, Reason.CLOSED)
        move(tx, op, step, Event.CLOSED, actor=actor.name, note=form.remark)
