"""Erasing. An address goes in the body, to keep it out of proxies' logs."""

from dashboard.context import current_ledger
from dashboard.ops.routing import route
from dashboard.ops.shapes import Done, Input, Reply, Text
from ledger.access.audit import Actor
from ledger.model import Role
from ledger.privacy import erasure
from ledger.reports.operations.recipients import footprint


class Person(Input):
    address: Text


class Footprint(Reply):
    address: str
    emails: int
    unsettled: int
    """Of those, the ones that are still open, which an erasure stops."""
    shared: int
    """Of those, the ones that have other recipients too."""


class Erased(Reply):
    emails: int


@route("POST", "/ops/erasures/preview", Role.ADMIN)
def preview_erasure(body: Person) -> Footprint:
    """What the ledger holds about a recipient. It changes nothing."""
    with current_ledger().read() as tx:
        return Footprint.of(footprint(tx, body.address))


@route("POST", "/ops/erasures", Role.ADMIN)
def erase_recipient(actor: Actor, body: Person) -> Erased:
    """Erase a recipient, for good."""
    return Erased(emails=erasure.erase_recipient(current_ledger(), actor, body.address))


@route("POST", "/ops/operations/<id>/erase", Role.ADMIN)
def erase_content(actor: Actor, id: str) -> Done:
    """Erase one email's content, for good."""
    with current_ledger().write() as tx:
        erasure.erase_operation(tx, actor, tx.operation(id.lower()))
    return Done(message="Its content is erased.")
