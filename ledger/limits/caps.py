"""How much of each cap is left, and raising one for a time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from sqlalchemy import Select, func, select

from ledger.access.audit import Actor, audit, written
from ledger.core import Transaction
from ledger.errors import InvalidError, NotFoundError
from ledger.formats.times import format_moment
from ledger.limits.calendar import Period, cap_period
from ledger.limits.spend import tally_name
from ledger.model import CapRaise, CapReached, Role, Spend, Tally
from ledger.notifications.notices import notify
from ledger.settings import Cap, Priority
from ledger.storage.totals import spanning

NEARLY_REACHED = 0.8
LONGEST_RAISE = timedelta(days=62)
UNLIMITED = 10**15


@dataclass(frozen=True)
class CapStanding:
    """A cap in its current period. Quantities are in the cap's unit."""

    cap: Cap
    period: Period
    limit: int
    raised: CapRaise | None
    kept_for_urgent: int
    spend: dict[Spend, int]

    @property
    def used(self) -> int:
        return sum(self.spend.values())

    @property
    def share_used(self) -> float:
        return self.used / self.limit if self.limit else 1.0

    def room(self, priority: Priority, price: int) -> int:
        """How many more recipients fit."""
        kept = 0 if priority is Priority.URGENT else self.kept_for_urgent
        each = 1 if self.cap.unit == "emails" else price
        return max(0, self.limit - kept - self.used) // each if each else UNLIMITED


def cap_standing(tx: Transaction, cap: Cap) -> CapStanding:
    period = cap_period(cap, tx.now, tx.settings.timezone)
    raised = tx.session.get(CapRaise, cap.key)
    if raised and (raised.until <= tx.now or raised.limit <= cap.limit):
        raised = None
    limit = raised.limit if raised else cap.limit
    kept = int(limit * cap.urgent_share) if _covers_urgent_mail(tx, cap) else 0
    return CapStanding(cap, period, limit, raised, kept, _spend(tx, cap, period))


def find_cap(tx: Transaction, key: str) -> Cap:
    for cap in tx.settings.cap:
        if cap.key == key:
            return cap
    raise NotFoundError("There is no such cap.")


def raise_cap(
    tx: Transaction, actor: Actor, cap: Cap, *, limit: int, until: datetime, why: str
) -> None:
    actor.require(Role.MANAGER)
    why = written(why, "a reason")
    if not cap.limit < limit <= UNLIMITED:
        raise InvalidError(f"The new limit must be above the usual {cap.format(cap.limit)}.")
    if not tx.now < until <= tx.now + LONGEST_RAISE:
        raise InvalidError(f"The raise must end within the next {LONGEST_RAISE.days} days.")
    tx.session.merge(CapRaise(cap_key=cap.key, limit=limit, until=until, actor=actor.name, why=why))
    ends = format_moment(until, tx.settings.timezone)
    audit(tx, actor, "raise_cap", cap.title, f"To {cap.format(limit)} until {ends}: {why}")


def note_reached(tx: Transaction, standing: CapStanding) -> None:
    cap, resets_at = standing.cap, standing.period.end
    tx.session.merge(CapReached(cap_key=cap.key, resets_at=resets_at))
    text = (
        f"The {cap.title} ({cap.format(standing.limit)}) is reached. "
        f"Mail is held until {format_moment(resets_at, tx.settings.timezone)}."
    )
    notify(tx, f"cap/{cap.key}/{resets_at.timestamp()}/{standing.limit}", text, "/spend")


def _covers_urgent_mail(tx: Transaction, cap: Cap) -> bool:
    settings = tx.settings
    policies = [settings.policy_for(cap.category)] if cap.category else settings.policy.values()
    priorities = {policy.priority for policy in policies}
    return Priority.URGENT in priorities


def _spend(tx: Transaction, cap: Cap, period: Period) -> dict[Spend, int]:
    sums = dict(tx.connection.execute(_spend_query(cap, period)).all())
    return {spend: int(sums.get(tally_name(cap.unit, spend), 0)) for spend in Spend}


@lru_cache(maxsize=256)  # every claim asks, and building it costs more than running it
def _spend_query(cap: Cap, period: Period) -> Select[str, int]:
    names = [tally_name(cap.unit, spend) for spend in Spend]
    query = select(Tally.name, func.sum(Tally.value)).where(spanning(names, *period))
    if cap.app:
        query = query.where(Tally.app == cap.app)
    if cap.category:
        query = query.where(Tally.category == cap.category)
    return query.group_by(Tally.name)
