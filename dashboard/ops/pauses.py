"""Pausing and resuming."""

from datetime import datetime

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Done, Filter, Note, Page, Reply
from ledger import model
from ledger.access.audit import Actor
from ledger.limits import pauses
from ledger.model import Role


class NewPause(Note):
    app: Filter | None = None
    category: Filter | None = None
    """With neither, all mail is paused."""


class Pause(Reply):
    id: int
    app: str | None
    category: str | None
    actor: str
    note: str
    since: datetime


def shown(pause: model.Pause) -> Pause:
    return Pause.of(pause, id=pause.seq, note=pause.why)


@route("GET", "/ops/pauses", Role.VIEWER)
def list_pauses() -> Page[Pause]:
    """The pauses in force."""
    with current_ledger().read() as tx:
        return Page[Pause](data=[shown(pause) for pause in pauses.pauses(tx)])


@route("POST", "/ops/pauses", Role.ONCALL, status=201)
def pause(actor: Actor, body: NewPause) -> Pause:
    """Pause sending. New mail is taken in and waits, and deadlines keep running."""
    with current_ledger().write() as tx:
        new = pauses.pause(tx, actor, why=body.note, app=body.app, category=body.category)
        tx.flush()
        return shown(new)


@route("POST", "/ops/pauses/<seq:id>/resume", Role.ONCALL)
def resume(actor: Actor, id: int) -> Done:
    """Lift a pause."""
    with current_ledger().write() as tx:
        pauses.resume(tx, actor, id)
    return Done(message="Resumed.")
