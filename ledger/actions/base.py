"""The shape of an action."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ledger.access.audit import Actor, written
from ledger.core import Ledger, Transaction
from ledger.errors import ConflictError, InvalidError
from ledger.evidence.acts import Act, Bar
from ledger.evidence.assessment import Assessment
from ledger.evidence.requests import seals
from ledger.model import Operation, Role
from ledger.model.states import Reason

ROLE = Role.ONCALL  # the least that may take a step

_TO_WRITE = {
    "note": "a reason",
    "owner": "the new owner",
    "receipt": "the provider's id for the email",
    "manual_check": "a record of what you checked by hand, since the lookup could not tell",
}
_TO_CONFIRM = {
    "no_token": "Confirm that the email holds no one-time token.",
    "despite_twin": "Its app has sent the same email anew. Confirm that you want this one too.",
}


class BarredError(ConflictError):
    """The step cannot be taken. Whoever shows this puts `bar` into words."""

    def __init__(self, bar: Bar | Reason) -> None:
        super().__init__(bar)
        self.bar = bar


@dataclass(frozen=True, kw_only=True)
class Form:
    """What a person supplied. Each action reads the fields that it declares."""

    note: str = ""
    owner: str = ""
    deadline: str = ""
    receipt: str = ""
    recipient: str = ""
    manual_check: str = ""
    no_token: bool = False
    despite_twin: bool = False
    seen: str = ""  # the seal of the request and evidence that an approver was shown

    @property
    def remark(self) -> str | None:
        """The note, where it is optional."""
        return written(self.note, "the note") if self.note.strip() else None

    def supplies(self, fields: Collection[str]) -> bool:
        return all(getattr(self, field) for field in fields)

    def require(self, fields: Collection[str]) -> None:
        for field in sorted(fields):
            if field in _TO_WRITE:
                written(getattr(self, field), _TO_WRITE[field])
            elif not getattr(self, field):
                raise InvalidError(_TO_CONFIRM[field])


@dataclass(frozen=True)
class Deed:
    """One action on one operation."""

    tx: Transaction
    op: Operation
    assessment: Assessment
    actor: str
    form: Form
    confirmed: bool = False  # by the provider, where the action asks it first


@dataclass(frozen=True, kw_only=True)
class Action:
    act: Act
    # May raise a LedgerError, but only before it has changed anything. An action that moves a
    # whole batch returns its members.
    apply: Callable[[Deed], Sequence[Operation] | None]
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    spends: bool = False
    in_bulk: bool = True
    tidy: Callable[[Transaction, Form], Form] | None = None  # whatever the operation
    confirm: Callable[[Ledger, str, Form], bool] | None = None  # before the transaction begins

    def read(self, tx: Transaction, actor: Actor, form: Form) -> Form:
        """The checks that do not depend on the operation."""
        actor.require(ROLE)
        form.require(self.required)
        _ = form.remark
        return self.tidy(tx, form) if self.tidy else form

    def objection(self, deed: Deed) -> Bar | Reason | None:
        if bar := deed.assessment.bar(self.act, deed.actor):
            return bar
        if self.act is not Act.APPROVE:
            return None
        [seal] = seals(deed.tx, {deed.op.seq: deed.assessment}).values()
        return None if deed.form.seen == seal else Bar.CHANGED
