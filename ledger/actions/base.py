"""The shape of an action."""

from dataclasses import dataclass
from typing import ClassVar

from ledger.access.audit import Actor, written
from ledger.core import Ledger, Transaction
from ledger.errors import ConflictError
from ledger.model import Operation, Role


@dataclass(frozen=True, kw_only=True)
class Form:
    """What a person typed. Each action reads the fields that it declares."""

    note: str = ""
    owner: str = ""
    deadline: str = ""
    receipt: str = ""
    manual_check: str = ""
    no_token: bool = False

    @property
    def remark(self) -> str | None:
        """The note, where it is optional."""
        return written(self.note, "the note") if self.note.strip() else None


class Action:
    name: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]  # what it will do, for the person about to do it
    done: ClassVar[str]
    role: ClassVar[Role] = Role.ONCALL
    fields: ClassVar[tuple[str, ...]] = ()
    required: ClassVar[tuple[str, str] | None] = None  # a field, and what to call it if missing
    spends: ClassVar[bool] = False
    in_bulk: ClassVar[bool] = True

    def refusal(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        """Why this person cannot do it to this operation now, or None if they can."""
        return actor.lacks(self.role) or self.obstacle(tx, op, actor)

    def validate(self, actor: Actor, form: Form) -> None:
        """The checks that do not depend on the operation."""
        actor.require(self.role)
        if self.required:
            field, what = self.required
            written(getattr(form, field), what)
        _ = form.remark

    def prepare(self, ledger: Ledger, operation_id: str, form: Form) -> Form:
        """Anything that asks the provider, done before the transaction begins."""
        return form

    def run(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        if why := self.refusal(tx, op, actor):
            raise ConflictError(why)
        self.apply(tx, op, actor, form)

    def obstacle(self, tx: Transaction, op: Operation, actor: Actor) -> str | None:
        raise NotImplementedError

    def apply(self, tx: Transaction, op: Operation, actor: Actor, form: Form) -> None:
        """May raise a LedgerError, but only before it has changed anything."""
        raise NotImplementedError
