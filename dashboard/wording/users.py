"""How a user stands, for the Admin page and the command line."""

from ledger.access.users import is_linked, may_use_password
from ledger.model import User
from ledger.settings import Settings


def standing(user: User) -> str:
    if user.namesake:
        return "waiting for an admin"
    if user.disabled_at:
        return "disabled"
    return "in no group" if user.ungrouped_at else "active"


def ways_in(settings: Settings, user: User) -> str:
    ways = ["single sign-on"] if is_linked(settings, user) else []
    if user.password_hash and may_use_password(settings, user.name):
        ways.append("emergency password" if settings.sso else "password")
    return " and ".join(ways) or ("operator key" if user.is_bot else "nothing until linked")
