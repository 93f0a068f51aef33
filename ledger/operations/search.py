"""Finds operations. Every criterion has an index, and pages are cut by key, never by offset."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, false, func, select

from ledger.core import Transaction
from ledger.formats.addresses import search_key
from ledger.limits.holds import Holds
from ledger.model import (
    Attempt,
    Envelope,
    Finding,
    Headcount,
    IncidentMember,
    Lookup,
    Operation,
    Recipient,
)
from ledger.model.states import Next, Reason, State
from ledger.warnings.episodes import touched_by

_PLACE = ("app", "category", "state", "reason", "trial")

WAITING = frozenset({Next.AUTOMATIC, Next.HELD})  # all that may still leave by itself


@dataclass(frozen=True, kw_only=True)
class Search:
    """Operations that match every criterion given."""

    ids: tuple[str, ...] | None = None
    text: str | None = None  # an id, a receipt, an event or a key, whichever it turns out to be
    receipt: str | None = None
    event: str | None = None
    key: str | None = None  # the caller's idempotency key, or ours
    recipient: str | None = None
    domain: str | None = None
    app: str | None = None
    category: str | None = None
    state: State | None = None
    reason: Reason | None = None
    finding: Finding | None = None
    trial: bool | None = None
    unclear: bool = False  # was ever in doubt, whatever has been learnt since
    needs_person: bool = False
    next: frozenset[Next] | None = None  # any of these, as people see it: `held` included
    incident: int | None = None
    warning: int | None = None
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Found:
    operations: list[Operation]
    has_more: bool


def find(
    tx: Transaction,
    search: Search,
    *,
    after: int | None = None,
    limit: int,
    oldest_first: bool = False,
) -> Found:
    """One page. `after` is the `seq` of the last operation on the page before."""
    query = matching(tx, search)
    seq = query.selected_columns[0]
    if after is not None:
        query = query.where(seq > after if oldest_first else seq < after)
    query = query.order_by(seq if oldest_first else seq.desc()).limit(limit + 1)
    seqs = tx.connection.scalars(query).all()
    page = tx.operations(seqs[:limit])
    return Found(page if oldest_first else page[::-1], has_more=len(seqs) > limit)


def matching(tx: Transaction, search: Search) -> Select[int]:
    """The `seq` of every match."""
    query = select(Operation.seq)
    if search.recipient or search.domain:
        # Led by the recipients' index, so that a common domain is not read whole.
        query = select(Recipient.operation_seq).join(Operation).distinct()
    seq = query.selected_columns[0]
    query = query.where(*_conditions(tx, search))
    if search.since:
        first = select(Operation.seq).where(Operation.created_at >= search.since)
        first = first.order_by(Operation.created_at, Operation.seq).limit(1)
        query = query.where(seq >= first.correlate(None).scalar_subquery())
    if search.until:
        last = select(Operation.seq).where(Operation.created_at < search.until)
        last = last.order_by(Operation.created_at.desc(), Operation.seq.desc()).limit(1)
        query = query.where(seq <= last.correlate(None).scalar_subquery())
    return query


def place_of(search: Search) -> dict[str, Any]:
    """The criteria by which the totals count. To them, held mail is `automatic`."""
    given = {name: value for name in _PLACE if (value := getattr(search, name)) not in (None, "")}
    if search.next:
        given["next"] = Next.AUTOMATIC if search.next <= WAITING else min(search.next)
    return given


def _conditions(tx: Transaction, search: Search) -> list[ColumnElement[bool]]:
    exact = (
        (Operation.event, search.event),
        (Recipient.address, search.recipient and search_key(search.recipient)),
        (Recipient.domain, search.domain and search_key(search.domain).removeprefix("@")),
    )
    conditions = [column == value for column, value in exact if value not in (None, "")]
    conditions += _trouble_conditions(search)
    if search.ids is not None:
        conditions.append(Operation.id.in_(search.ids) if search.ids else false())
    if search.unclear:
        conditions.append(Operation.doubt_since.is_not(None))
    if search.warning is not None:
        conditions.append(touched_by(tx, search.warning))
    if search.receipt:
        conditions.append(_has_receipt(tx, search.receipt))
    if search.key:
        conditions.append(_has_key(tx, search.key))
    if text := search.text:
        by_id = (Operation.id == text.lower()) | _has_receipt(tx, text)
        conditions.append(by_id | (Operation.event == text) | _has_key(tx, text))
    conditions += _place_conditions(tx, search, may_lead=not (conditions or search.needs_person))
    if search.needs_person:
        conditions.append(Operation.owner.is_not(None))
    if search.next and search.next < WAITING:
        held = Holds(tx).holding()
        conditions.append(held if Next.HELD in search.next else ~held)
    return conditions


def _trouble_conditions(search: Search) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = []
    if search.finding:
        found = select(Lookup.operation_seq).filter_by(finding=search.finding)
        conditions.append(Operation.seq.in_(found))
    if search.incident and search.needs_person:  # what waits does so in its latest incident
        conditions.append(Operation.incident_seq == search.incident)
    elif search.incident:
        members = select(IncidentMember.operation_seq).filter_by(incident_seq=search.incident)
        conditions.append(Operation.seq.in_(members))
    return conditions


def _place_conditions(
    tx: Transaction, search: Search, *, may_lead: bool
) -> list[ColumnElement[bool]]:
    """Criteria that can match half of history or none of it. The totals know which.

    So only the rarest is allowed to use its index, where the planner would have to guess.
    """
    given = place_of(search)
    if not given:
        return []
    places = tx.session.scalars(select(Headcount).where(Headcount.value > 0)).all()

    def matching_places(criteria: dict[str, Any]) -> list[Headcount]:
        return [p for p in places if all(getattr(p, k) == v for k, v in criteria.items())]

    states = {place.state for place in matching_places(given)}
    if not states:
        return [false()]
    if len(states) == 1:
        given["state"] = states.pop()
    sizes = {
        name: sum(place.value for place in matching_places({name: value}))
        for name, value in given.items()
        if name not in ("reason", "next")  # which have no index
    }
    leader = min(sizes, key=sizes.__getitem__, default=None) if may_lead else None
    columns = {name: getattr(Operation, name) for name in given}
    conditions = [
        (column if name == leader else func.coalesce(column, column)) == given[name]
        for name, column in columns.items()
    ]
    if may_lead and given.get("next") is Next.AUTOMATIC and "state" not in given:
        conditions.append(Operation.state.in_(states))  # keeps it out of completed mail
    return conditions


def _has_receipt(tx: Transaction, receipt: str) -> ColumnElement[bool]:
    """Or a relay's own id, which is what its logs and its bounces quote."""
    carried = select(Envelope.member_seqs).join(Attempt).where(Attempt.reference == receipt)
    seqs = [seq for members in tx.connection.scalars(carried.limit(1000)) for seq in members]
    return (Operation.receipt == receipt) | (Operation.seq.in_(seqs) if seqs else false())


def _has_key(tx: Transaction, key: str) -> ColumnElement[bool]:
    members = tx.connection.scalar(select(Envelope.member_seqs).filter_by(key=key))
    return Operation.seq.in_(members) if members else Operation.caller_key == key
