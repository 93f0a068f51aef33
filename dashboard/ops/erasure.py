"""Erasing and exporting. An address goes in the body, to keep it out of proxies' logs."""

from typing import Any

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Done, Input, Reply, Text
from dashboard.parsing.addresses import typed_address
from ledger.access.audit import Actor
from ledger.model import Role
from ledger.privacy import erasure, export
from ledger.privacy.footprint import footprint


class Person(Input):
    address: Text


class Footprint(Reply):
    address: str
    emails: int
    shared: int
    """Of those, the ones that have other recipients too."""
    mentioning: int
    """Other emails in which the address appears."""
    unsettled: int
    """Of both kinds, the ones that are still open."""
    records: int
    suppressed: bool
    cancelled: list[str]
    """The ids of unsent emails that an erasure cancels."""
    redacted: list[str]
    """Of unsent emails that still go to the others, without the address."""
    replays_stopped: list[str]
    """Of emails in doubt, other people's too, that can then no longer be replayed."""


class Erased(Reply):
    emails: int


@route("POST", "/ops/erasures/preview", Role.ADMIN)
def preview_erasure(body: Person) -> Footprint:
    """What the ledger holds about a recipient. It changes nothing."""
    held = footprint(current_ledger(), typed_address(body.address))
    lists = ("cancelled", "redacted", "replays_stopped")
    return Footprint.of(held, **{name: [op.id for op in getattr(held, name)] for name in lists})


@route("POST", "/ops/erasures/export", Role.ADMIN)
def export_person(actor: Actor, body: Person) -> dict[str, Any]:
    """All that the ledger holds about a person, bodies included. It is audited."""
    return export.export_person(current_ledger(), actor, typed_address(body.address))


@route("POST", "/ops/erasures", Role.ADMIN)
def erase_recipient(actor: Actor, body: Person) -> Erased:
    """Erase a recipient, for good."""
    return Erased(
        emails=erasure.erase_recipient(current_ledger(), actor, typed_address(body.address))
    )


@route("POST", "/ops/operations/<id>/erase", Role.ADMIN)
def erase_content(actor: Actor, id: str) -> Done:
    """Erase one email's content, for good."""
    with current_ledger().write() as tx:
        erasure.erase_operation(tx, actor, tx.operation(id.lower()))
    return Done(message="Its content is erased.")
