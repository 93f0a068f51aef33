"""How a user or a key stands, for the Admin page and the command line."""

from ledger.access.keys import Lapse, lapse_of
from ledger.access.users import has_password, is_linked
from ledger.core import Transaction
from ledger.model import ApiKey, User
from ledger.settings import Settings

# Each follows the user's name.
LAPSES = {
    Lapse.DISABLED: "is disabled",
    Lapse.UNGROUPED: "is no longer in a group that gives a role",
    Lapse.NO_WAY_IN: "has no way to sign in, such as a link to single sign-on",
    Lapse.NOT_SEEN: "has not signed in lately, and must do so to renew the key",
}


def why_stopped(tx: Transaction, key: ApiKey) -> str | None:
    lapse = lapse_of(tx, key)
    return f"{key.app} {LAPSES[lapse]}" if lapse else None


def standing(user: User) -> str:
    if user.namesake:
        return "waiting for an admin"
    if user.disabled_at:
        return "disabled"
    return "in no group" if user.ungrouped_at else "active"


def ways_in(settings: Settings, user: User) -> str:
    ways = ["single sign-on"] if is_linked(settings, user) else []
    if has_password(settings, user):
        ways.append("emergency password" if settings.sso else "password")
    return " and ".join(ways) or ("operator key" if user.is_bot else "nothing until linked")
