"""The same email for fewer recipients."""

from collections.abc import Collection
from typing import Any

from ledger.formats.addresses import Address, search_key

ADDRESSED = ("to", "cc", "bcc")


def addressed(email: dict[str, Any], only_to: Collection[str]) -> dict[str, Any]:
    """The same email for some of its recipients. A blind one is shown to no other."""
    if not only_to:
        return email
    to, cc, bcc = (
        [
            text
            for text in email.get(field, ())
            if search_key(Address.parse(text).address) in only_to
        ]
        for field in ADDRESSED
    )
    if not to:
        to, cc = cc, []
    if not to:
        to, bcc = (bcc, []) if len(bcc) == 1 else ([email["from"]], bcc)
    kept = {field: names for field, names in zip(ADDRESSED, (to, cc, bcc), strict=True) if names}
    return {field: value for field, value in email.items() if field not in ADDRESSED} | kept
