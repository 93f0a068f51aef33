"""What became of accepted mail, and why."""

from ledger.model import Operation, Recipient
from ledger.providers.bounces import Bounce, DeliveryCause
from ledger.providers.interface import Delivery

CAUSES = {
    DeliveryCause.NO_MAILBOX: "The mailbox does not exist, or is closed",
    DeliveryCause.NO_DOMAIN: "The address's domain takes no mail",
    DeliveryCause.MAILBOX_FULL: "The mailbox is full",
    DeliveryCause.TOO_LARGE: "The email is too large for the mailbox",
    DeliveryCause.CONTENT: "The receiving server refused its content",
    DeliveryCause.ATTACHMENT: "The receiving server refused an attachment",
    DeliveryCause.BLOCKED: "The receiving server's policy blocks it",
    DeliveryCause.SUPPRESSED: "The address is on the suppression list",
    DeliveryCause.QUOTA: "The account was out of quota",
    DeliveryCause.OTHER: "The provider names no common cause",
}
MISSED = (Delivery.BOUNCED, Delivery.SUPPRESSED, Delivery.FAILED)

_BOUNCES = {
    Bounce.PERMANENT: "The bounce is permanent, so sending it again would not help.",
    Bounce.TRANSIENT: "The bounce is transient, so later mail may arrive.",
    Bounce.UNDETERMINED: "Whether the bounce is permanent was not reported.",
}
_ENDINGS = {
    Delivery.BOUNCED: ("it bounced and did not arrive", "it bounced for at least one recipient"),
    Delivery.SUPPRESSED: (
        "did not send it, since the address is suppressed",
        "did not send it to at least one recipient, whose address is suppressed",
    ),
}


def setback(op: Operation) -> str | None:
    """What follows "accepted it, but". A failure has a reason of its own, and so is not here."""
    result = op.delivery or (Delivery.SUPPRESSED if op.withheld else None)
    ending = _ENDINGS.get(result) if result and op.receipt else None
    return ending[op.recipient_count > 1] if ending else None


def why_missed(recipient: Recipient) -> str:
    """Empty where its result says all."""
    if recipient.delivery is Delivery.DELIVERED and recipient.bounce:
        return "A transient bounce came too, as an automatic reply can. It is still delivered."
    if recipient.delivery not in MISSED:
        return ""
    bounced = recipient.delivery is Delivery.BOUNCED
    kind = _BOUNCES[recipient.bounce or Bounce.UNDETERMINED] if bounced else ""
    return f"{sentence_for(recipient.cause)} {kind}".strip()


def sentence_for(cause: DeliveryCause | None) -> str:
    return f"{CAUSES[cause]}." if cause and cause != DeliveryCause.OTHER else ""
