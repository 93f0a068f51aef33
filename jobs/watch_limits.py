"""Notes when a cap runs out or the account is held, and tells people once."""

from datetime import timedelta

from ledger.core import Ledger, Transaction
from ledger.limits.caps import CapStanding, note_reached
from ledger.limits.holds import Holds
from ledger.model import HoldKind
from ledger.notifications.notices import notify
from ledger.sending.queue import due_lanes, head_of
from ledger.settings import Priority

# A breaker that closes again at its first probes is not worth waking anybody for.
OUTAGE_WORTH_A_NOTICE = timedelta(minutes=1)

_TROUBLE = {
    HoldKind.QUOTA: "the {provider} account is out of quota",
    HoldKind.CREDENTIALS: "{provider} does not accept our credentials",
    HoldKind.OUTAGE: "{provider} seems to be down",
}


def watch_limits(ledger: Ledger) -> bool:
    with ledger.write() as tx:
        holds = Holds(tx)
        for standing in _reached_caps(tx, holds):
            note_reached(tx, standing)
        for provider in ledger.providers:
            _announce_hold(tx, provider)
    return False


def _reached_caps(tx: Transaction, holds: Holds) -> list[CapStanding]:
    """Those with no room for one more ordinary email, or for the one that is waiting."""
    held = (holds.on_lane(w.lane, head_of(tx, w).recipient_count) for w in due_lanes(tx))
    holding = {hold.cap for hold in held if hold}
    price = tx.provider(tx.settings.policy["default"].provider).abilities.price
    return [
        standing
        for standing in map(holds.standing, tx.settings.cap)
        if standing.cap in holding or (standing.used and not standing.room(Priority.NORMAL, price))
    ]


def _announce_hold(tx: Transaction, provider: str) -> None:
    account = tx.account(provider)
    if account.hold is None or account.hold_since is None:
        return
    if account.hold is HoldKind.OUTAGE and tx.now - account.hold_since < OUTAGE_WORTH_A_NOTICE:
        return
    key = f"hold/{provider}/{account.hold_since.timestamp()}"
    trouble = _TROUBLE[account.hold].format(provider=tx.provider(provider).title)
    notify(tx, key, f"Sending is held: {trouble} ({account.hold_error}).", "/")
