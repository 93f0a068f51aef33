"""People can be exported and erased from what an earlier release stored, in every state."""

from ledger.model import Recipient
from ledger.privacy.erasure import erase_recipient
from ledger.privacy.export import export_person
from ledger.privacy.footprint import footprint
from tests.support.rig import ADMIN


def test_the_recipients_of_an_upgraded_ledger_can_be_exported_and_erased(rig):
    addresses = sorted({recipient.address for recipient in rig.rows(Recipient)})
    for address in addresses[::4]:
        assert export_person(rig.ledger, ADMIN, address)["emails"]
        assert erase_recipient(rig.ledger, ADMIN, address)
        left = footprint(rig.ledger, address)
        assert (left.emails, left.mentioning, left.records) == (0, 0, 0)
    assert {recipient.address for recipient in rig.rows(Recipient)} == {*addresses} - {
        *addresses[::4]
    }
