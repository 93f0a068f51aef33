"""The suppression list, with how far each provider's own agrees."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import literal, select, tuple_

from ledger.core import Transaction
from ledger.errors import NotFoundError
from ledger.formats.addresses import search_key
from ledger.formats.wire import storable
from ledger.model import Listing, Mirror, Operation, Suppression
from ledger.model.base import Moment
from ledger.providers.suppressions import Origin
from ledger.suppressions.entries import entry_for, providers_with_lists, suppression_id

MOST_UNWRITTEN = 20


@dataclass(frozen=True)
class SuppressionRow:
    entry: Suppression
    source: Operation | None  # unless there was none, or it has been purged
    listings: list[Listing]


def list_suppressions(
    tx: Transaction,
    *,
    limit: int,
    address: str | None = None,
    part: str = "",
    origin: Origin | None = None,
    after: str | None = None,
    before: str | None = None,
) -> tuple[list[Suppression], bool]:
    """Those in force, newest first, and whether there are more. A cursor is an entry's id."""
    query = select(Suppression).filter_by(lifted_at=None, **{"origin": origin} if origin else {})
    if address:  # by its hash, which finds an erased one too
        query = query.filter_by(id=suppression_id(tx, address))
    elif part := search_key(part):
        query = query.where(Suppression.address.contains(part, autoescape=True))
    order = (Suppression.created_at, Suppression.seq)
    if cursor := after or before:
        last = tx.session.scalar(select(Suppression).filter_by(id=storable(cursor)))
        if last is None:
            raise NotFoundError("The cursor names no suppression.")
        place = tuple_(literal(last.created_at, Moment), literal(last.seq))
        query = query.where(tuple_(*order) < place if after else tuple_(*order) > place)
    query = query.order_by(*(column if before else column.desc() for column in order))
    found = list(tx.session.scalars(query.limit(limit + 1)))
    return found[:limit][:: -1 if before else 1], len(found) > limit


def standings(tx: Transaction, entries: Sequence[Suppression]) -> list[SuppressionRow]:
    caused = select(Operation).where(Operation.id.in_({entry.source_id for entry in entries}))
    sources: dict[str | None, Operation] = {op.id: op for op in tx.session.scalars(caused)}
    theirs = select(Listing).where(
        Listing.suppression_id.in_([entry.id for entry in entries]),
        Listing.provider.in_(providers_with_lists(tx)),
    )
    listings = tx.session.scalars(theirs).all()
    return [
        SuppressionRow(
            entry,
            sources.get(entry.source_id),
            [listing for listing in listings if listing.suppression_id == entry.id],
        )
        for entry in entries
    ]


def standing_of(tx: Transaction, address: str) -> SuppressionRow | None:
    """Also of one that was lifted lately."""
    entry = entry_for(tx, address)
    return standings(tx, [entry])[0] if entry else None


def lifted_here_only(tx: Transaction) -> list[SuppressionRow]:
    """The latest that a provider may still enforce, because it has not been told."""
    untold = select(Listing.suppression_id).where(Listing.due_at.is_not(None), Listing.listed)
    lifted = select(Suppression).where(
        Suppression.id.in_(untold), Suppression.lifted_at.is_not(None)
    )
    latest = lifted.order_by(Suppression.lifted_at.desc()).limit(MOST_UNWRITTEN)
    return standings(tx, tx.session.scalars(latest).all())


def mirrors(tx: Transaction) -> list[Mirror]:
    names = providers_with_lists(tx)
    return [tx.session.get(Mirror, name) or Mirror(provider=name) for name in names]
