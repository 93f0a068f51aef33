"""Says in plain sentences what is known about an operation, and what happens next."""

from datetime import datetime, timedelta

from dashboard.wording.delivery import setback
from dashboard.wording.holds import held
from dashboard.wording.reasons import WHY
from ledger.core import Ledger
from ledger.formats.times import format_duration, format_moment
from ledger.model import Operation
from ledger.model.states import Reason, State
from ledger.operations.outlook import Outlook

_KNOWN = {
    State.UNATTEMPTED: "No request has reached {provider}.",
    State.SENDING: "A request to {provider} is in flight.",
    State.REJECTED: "{provider} refused it, so it was not sent.",
    State.UNKNOWN: "{provider} may have accepted it.",
    State.COMPLETED: "{provider} accepted it.",
    State.EXPIRED: "It was not sent.",
    State.CANCELLED: "It was not sent.",
}


def known(ledger: Ledger, op: Operation) -> str:
    said = _KNOWN[op.state].format(provider=ledger.provider(op.provider).title)
    if op.state is State.SENDING and op.in_doubt:
        return f"{said} An earlier one may have been accepted."
    return f"{said.rstrip('.')}, but {but}." if (but := setback(op)) else said


def ahead(ledger: Ledger, op: Operation, outlook: Outlook, *, for_app: bool = False) -> str:
    if outlook.hold:
        said = held(ledger, outlook.hold, for_app=for_app)
        if op.reason is Reason.NOT_CARRIED:
            said = f"{WHY[op.reason]} {said}"
    elif outlook.at and outlook.at > ledger.clock.now():
        said = f"{WHY[op.reason]} That is due {_when(ledger, outlook.at)}."
    else:
        return WHY[op.reason]
    if outlook.gives_up_at:
        fate = "goes to a person" if op.in_doubt else "expires"
        return f"{said} Before then it {fate}, {_when(ledger, outlook.gives_up_at)}."
    return said


def explanation(ledger: Ledger, op: Operation, outlook: Outlook) -> str:
    return f"{known(ledger, op)} {ahead(ledger, op, outlook)}"


def _when(ledger: Ledger, moment: datetime) -> str:
    if (wait := moment - ledger.clock.now()) < timedelta(hours=1):
        return f"in {format_duration(wait)}"
    return f"on {format_moment(moment, ledger.settings.timezone)}"
