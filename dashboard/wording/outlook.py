"""Says in plain sentences what is known about an operation, and what happens next."""

from datetime import datetime, timedelta

from dashboard.wording.delivery import setback
from dashboard.wording.holds import held
from dashboard.wording.reasons import COPY_AWAITED, WHY
from ledger.core import Ledger
from ledger.formats.times import format_duration, format_moment
from ledger.model import Acceptance, Operation
from ledger.model.states import Next, Reason, State
from ledger.operations.outlook import Outlook
from ledger.reports.operations.listing import Listed

_KNOWN = {
    State.UNATTEMPTED: "No request has reached {provider}.",
    State.SENDING: "A request to {provider} is in flight.",
    State.REJECTED: "{provider} refused it, so it was not sent.",
    State.UNKNOWN: "{provider} may have accepted it.",
    State.COMPLETED: "{provider} accepted it.",
    State.EXPIRED: "It was not sent.",
    State.CANCELLED: "It was not sent.",
}
_WITH_ITS_BATCH = {
    Acceptance.PROVEN: "{provider} accepted it with its batch. Only its own receipt is missing.",
    Acceptance.VOUCHED: "By a person's word, {provider} accepted it with its batch.",
}


def explanation(ledger: Ledger, row: Listed, *, brief: bool = False) -> str:
    """If `brief`, it goes without saying that accepted mail is not sent again."""
    op, situation = row.op, row.assessment.situation
    said, then = _known(ledger, op, situation.acceptance), ahead(ledger, op, row.outlook)
    if situation.awaits_a_copy:
        then = COPY_AWAITED
    elif op.reason is Reason.ACCEPTED and row.assessment.copied_to:
        then = "A copy was approved, as an email of its own."
    elif op.reason is Reason.ACCEPTED and brief:
        return said
    elif op.in_doubt and situation.acceptance and op.next is Next.PERSON:
        then = "It must not be sent anew."
    elif op.reason is Reason.BATCH_ACCEPTED:
        then = WHY[Reason.ACCEPTED]
    return f"{said} {then}"


def _known(ledger: Ledger, op: Operation, of_batch: Acceptance | None) -> str:
    provider = ledger.provider(op.provider).title
    if op.in_doubt and of_batch:
        return _WITH_ITS_BATCH[of_batch].format(provider=provider)
    said = _KNOWN[op.state].format(provider=provider)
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


def _when(ledger: Ledger, moment: datetime) -> str:
    if (wait := moment - ledger.clock.now()) < timedelta(hours=1):
        return f"in {format_duration(wait)}"
    return f"on {format_moment(moment, ledger.settings.timezone)}"
