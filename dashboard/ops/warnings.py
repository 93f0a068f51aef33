"""Reviewing warnings."""

from datetime import datetime
from typing import Self

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Input, Note, Page, Paging, Reply, Text
from ledger.access.audit import Actor
from ledger.formats.masking import mask_message
from ledger.formats.values import MILLIONTHS
from ledger.model import Closing, FailoverWarning, HoldKind, Role, WarningKind
from ledger.reports.oversight import warnings
from ledger.warnings import review


class FailoverFacts(Reply):
    cause: HoldKind
    diverted_by: str | None
    diverted_why: str | None
    kept_in_doubt: int
    """Emails that could not move, since their own provider may have accepted them."""
    left_behind: int
    """Emails that the fallback provider cannot take."""
    cost_usd: float


class Episode(Reply):
    id: int
    kind: WarningKind
    provider: str
    subject: str
    """The domain that is refused or, in failover, the provider that takes the mail."""
    provider_reason: str
    apps: list[str]
    emails: int
    fallback: str | None
    saved: int
    """Emails that the fallback took."""
    stranded: int
    """Emails that are certainly unsent, and wait for a person."""
    q: str
    """The search for all that it touched."""
    first_seen_at: datetime
    last_seen_at: datetime
    closed_at: datetime | None
    closed_because: Closing | None
    acknowledged_at: datetime | None
    acknowledged_by: str | None
    owner: str | None
    note: str | None
    failover: FailoverFacts | None

    @classmethod
    def telling(cls, episode: warnings.Episode) -> Self:
        warning, failover = episode.warning, None
        if isinstance(warning, FailoverWarning):
            cost = warning.cost / MILLIONTHS
            failover = FailoverFacts.of(warning, left_behind=episode.left_behind, cost_usd=cost)
        return cls.of(
            warning,
            id=warning.seq,
            provider_reason=mask_message(warning.provider_reason),
            stranded=episode.stranded,
            q=f"warning:{warning.seq}",
            failover=failover,
        )


class Owner(Input):
    owner: Text


class Acknowledgement(Owner, Note):
    pass


@route("GET", "/ops/warnings", Role.VIEWER)
def list_warnings(query: Paging) -> Page[Episode]:
    """All warnings, newest first."""
    with current_ledger().read() as tx:
        found = warnings.all_episodes(tx, before=query.after, limit=query.limit + 1)
        data = [Episode.telling(episode) for episode in found[: query.limit]]
    return Page[Episode](data=data, after=data[-1].id if len(found) > query.limit else None)


@route("GET", "/ops/warnings/<seq:id>", Role.VIEWER)
def get_warning(id: int) -> Episode:
    """One warning."""
    with current_ledger().read() as tx:
        return Episode.telling(warnings.episode(tx, id))


@route("POST", "/ops/warnings/<seq:id>/acknowledge", Role.MANAGER)
def acknowledge_warning(actor: Actor, id: int, body: Acknowledgement) -> Episode:
    """Acknowledge a warning, and say who will see to it."""
    with current_ledger().write() as tx:
        review.acknowledge(tx, actor, id, owner=body.owner, note=body.note)
    return get_warning(id)


@route("POST", "/ops/warnings/<seq:id>/owner", Role.MANAGER)
def hand_over_warning(actor: Actor, id: int, body: Owner) -> Episode:
    """Change a warning's owner."""
    with current_ledger().write() as tx:
        review.change_owner(tx, actor, id, owner=body.owner)
    return get_warning(id)


@route("POST", "/ops/warnings/<seq:id>/close", Role.MANAGER)
def close_warning(actor: Actor, id: int, body: Note) -> Episode:
    """Close a warning by hand. A recurrence opens a new one."""
    with current_ledger().write() as tx:
        review.close_by_hand(tx, actor, id, note=body.note)
    return get_warning(id)
