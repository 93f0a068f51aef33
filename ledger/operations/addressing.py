"""The same email for fewer recipients."""

from collections.abc import Collection
from typing import Any

from ledger.formats.addresses import Address, search_key

ADDRESSED = ("to", "cc", "bcc")


def addressed(email: dict[str, Any], only_to: Collection[str]) -> dict[str, Any]:
    """The same email for some of its recipients. A blind one is shown to no other.

    So where several are left and all are blind, `to` is empty, and it cannot be sent as one email.
    """
    if not only_to:
        return email
    to, cc, bcc = (
        [text for text in email.get(field, ()) if key_of(text) in only_to] for field in ADDRESSED
    )
    if not to:
        to, cc = cc, []
    if not to and len(set(map(key_of, bcc))) == 1:
        to, bcc = bcc[:1], []
    copies = {field: names for field, names in (("cc", cc), ("bcc", bcc)) if names}
    rest = {field: value for field, value in email.items() if field not in ADDRESSED}
    return rest | {"to": to} | copies


def key_of(recipient: str) -> str:
    return search_key(Address.parse(recipient).address)
