"""Why an address is suppressed."""

from typing import NamedTuple

from ledger.providers.suppressions import Origin


class Words(NamedTuple):
    label: str
    because: str  # follows "is suppressed"


ORIGINS = {
    Origin.BOUNCE: Words("Permanent bounce", "after a permanent bounce"),
    Origin.COMPLAINT: Words("Complaint", "after a complaint"),
    Origin.MANUAL: Words("Added by hand", "by a person's decision"),
}
