"""Suppressing after a bounce or a complaint. These come in crowds, so nothing is read."""

from functools import cache

from sqlalchemy import Insert, bindparam, case, exists, update
from sqlalchemy.dialects import postgresql, sqlite

from ledger.core import Transaction
from ledger.model import Listing, Operation, Suppression
from ledger.providers.suppressions import Origin
from ledger.suppressions.entries import providers_with_lists, suppression_id

_WAS_LIFTED = Suppression.lifted_at.is_not(None)
# This may be late news of what has been lifted there, so even the email's own provider is told.
_TELL_AGAIN = update(Listing).where(
    Listing.suppression_id == bindparam("of"),
    exists().where(Suppression.id == bindparam("of"), _WAS_LIFTED),
)


def suppress_after(
    tx: Transaction, op: Operation, address: str, origin: Origin, *, erased: bool = False
) -> None:
    if tx.provider(op.provider).is_test_mailbox(address):  # which is there to bounce
        return
    id, (add_entry, add_listing) = suppression_id(tx, address), _inserts(tx.dialect)
    entry = {"id": id, "origin": origin, "source_id": op.id, "created_at": tx.now}
    tx.defer(_TELL_AGAIN, {"of": id, "due_at": tx.now, "error": None})
    tx.defer(add_entry, entry | {"address": None if erased else address})
    for provider in providers_with_lists(tx):
        knows = provider == op.provider  # it lists its own bounces and complaints
        listing = {
            "suppression_id": id,
            "provider": provider,
            "credential": tx.provider(provider).credential,
            "listed": knows,
            "known_at": tx.now,
            "due_at": None if knows else tx.now,
        }
        tx.defer(add_listing, listing)


@cache
def _inserts(dialect: str) -> tuple[Insert, Insert]:
    """An entry in force stays, unless this tells more: its source email, or a complaint."""
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    entry, old = insert(Suppression).inline(), Suppression
    new = entry.excluded
    unexplained = old.source_id.is_(None) & old.actor.is_(None)
    tells_more = _WAS_LIFTED | unexplained | (new.origin == Origin.COMPLAINT)
    changes = {
        "origin": case((tells_more, new.origin), else_=old.origin),
        "source_id": case((tells_more, new.source_id), else_=old.source_id),
        "address": case((_WAS_LIFTED | new.address.is_(None), new.address), else_=old.address),
        "created_at": case((_WAS_LIFTED, new.created_at), else_=old.created_at),
        "actor": case((~_WAS_LIFTED, old.actor)),
        "why": case((~_WAS_LIFTED, old.why)),
        "lifted_at": None,
    }
    return (
        entry.on_conflict_do_update(index_elements=[old.id], set_=changes),
        insert(Listing).inline().on_conflict_do_nothing(),
    )
