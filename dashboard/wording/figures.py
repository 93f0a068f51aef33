"""The words of the delivery page."""

from ledger.formats.addresses import readable
from ledger.formats.mailboxes import Mailbox
from ledger.limits.reputation import Harm
from ledger.model import Facet
from ledger.operations.search.criteria import TEMPLATES_SENDER
from ledger.providers.interface import Delivery
from ledger.reports.delivery import Learning

FACETS = {
    Facet.CATEGORY: "Category",
    Facet.APP: "App",
    Facet.SENDER: "Sender domain",
    Facet.MAILBOX: "Mailbox",
}
RESULT_OF_HARM = {Harm.BOUNCES: Delivery.BOUNCED, Harm.COMPLAINTS: Delivery.COMPLAINED}
SILENCE = {
    Learning.READ_BACK: "No webhooks are arriving from %s.",
    Learning.NEVER: "%s tells nothing of what it has accepted.",
}
BLIND_SPOTS = {
    Learning.READ_BACK: (
        "The rest comes from reading its records back, which gives no bounce's kind or reason "
        "and misses most complaints. The true rates may be higher."
    ),
    Learning.NEVER: (
        "With no webhooks and no records to read, its later bounces and complaints go unseen."
    ),
}

_NAMES: dict[tuple[Facet, str], str] = {
    (Facet.SENDER, TEMPLATES_SENDER): "A template's sender",
    (Facet.MAILBOX, Mailbox.GMAIL): "Gmail",
    (Facet.MAILBOX, Mailbox.MICROSOFT): "Outlook and Hotmail",
    (Facet.MAILBOX, Mailbox.YAHOO): "Yahoo and AOL",
    (Facet.MAILBOX, Mailbox.APPLE): "iCloud",
    (Facet.MAILBOX, Mailbox.PROTON): "Proton",
    (Facet.MAILBOX, Mailbox.GMX): "GMX and Web.de",
    (Facet.MAILBOX, Mailbox.OTHER): "Other domains",
}


def part_name(facet: Facet, key: str) -> str:
    return _NAMES.get((facet, key)) or (readable(key) if facet is Facet.SENDER else key)
