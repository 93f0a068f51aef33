"""The fields of a search that ask what became of mail, as SQL."""

from sqlalchemy import ColumnElement, func

from ledger.formats.addresses import search_key
from ledger.formats.mailboxes import MAILBOX_OF_DOMAIN, Mailbox
from ledger.model import Operation, Recipient
from ledger.operations.search.criteria import TEMPLATES_SENDER, Search
from ledger.providers.interface import Delivery


def delivery_conditions(search: Search) -> list[ColumnElement[bool]]:
    delivery = (Recipient if search.is_by_recipient else Operation).delivery
    exact = (
        (delivery, search.delivery),
        (Recipient.bounce, search.bounce),
        (Recipient.cause, search.cause),
    )
    conditions = [column == value for column, value in exact if value]
    if search.cause and not search.delivery:
        conditions.append(delivery.not_in([Delivery.DELIVERED, Delivery.COMPLAINED]))
    if search.reported is not None:
        has_result = func.coalesce(delivery, Delivery.SENT) != Delivery.SENT
        conditions += [
            Operation.receipt.is_not(None),
            has_result if search.reported else ~has_result,
        ]
    if search.mailbox:
        conditions.append(_at(search.mailbox))
    if search.sent_from:
        conditions.append(_sent_from(search_key(search.sent_from).removeprefix("@")))
    return conditions


def _at(mailbox: Mailbox) -> ColumnElement[bool]:
    if mailbox is Mailbox.OTHER:
        return Recipient.domain.not_in(MAILBOX_OF_DOMAIN)
    return Recipient.domain.in_([name for name, its in MAILBOX_OF_DOMAIN.items() if its is mailbox])


def _sent_from(domain: str) -> ColumnElement[bool]:
    sender = func.coalesce(Operation.fallback_from, Operation.sender)
    if domain == TEMPLATES_SENDER:
        return sender.is_(None)
    return func.rtrim(sender, ">").iendswith(f"@{domain}", autoescape=True)
