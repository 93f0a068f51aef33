"""The envelope decides who is mailed. The headers decide only who is shown."""

from collections.abc import Sequence

from ledger.errors import InvalidError
from ledger.formats.addresses import Address, search_key
from ledger.intake.fields import excerpt
from ledger.intake.mime.parsing import Part
from ledger.intake.payload import MAX_RECIPIENTS


def address_copies(message: Part, envelope: Sequence[str]) -> list[dict[str, list[str]]]:
    """The `to`, `cc` and `bcc` of each email that the message becomes.

    That is one email, unless every recipient is blind. Resend needs a `to`, shows it to all and
    mails it, so each then gets an email of their own.
    """
    blind = {search_key(address): _checked(address) for address in envelope}
    if len(blind) > MAX_RECIPIENTS:
        raise InvalidError(
            f"The total number of recipients cannot exceed {MAX_RECIPIENTS}. Nobody was mailed."
        )
    shown: dict[str, list[str]] = {"To": [], "Cc": []}
    for header, listed in shown.items():
        for named in _addresses(message, header):
            if address := blind.pop(search_key(named.address), None):
                listed.append(str(Address(named.name, address)))
    bcc = [blind[key] for key in sorted(blind)]  # a retry may list them in another order
    if shown["To"]:
        return [{"to": shown["To"], "cc": shown["Cc"], "bcc": bcc}]
    if shown["Cc"]:
        return [{"to": shown["Cc"], "bcc": bcc}]
    return [{"to": [address]} for address in bcc]


def read_sender(message: Part, *, envelope_sender: str) -> str:
    if not (senders := _addresses(message, "From")):
        return envelope_sender
    # The parser takes the comma in `Acme, Inc. <a@b.test>` for the end of an address.
    *before, sender = senders
    if any("@" in other.address for other in before):
        raise InvalidError("The `From` header can name only one sender.")
    name = ", ".join([*(other.address.strip('"') for other in before), sender.name])
    return str(Address(name, sender.address))


def read_reply_to(message: Part) -> list[str]:
    return [str(address) for address in _addresses(message, "Reply-To") if "@" in address.address]


def _checked(recipient: str) -> str:
    """Intake would refuse it by its field, which an SMTP client has never heard of."""
    try:
        return Address.parse(recipient).address
    except ValueError as error:
        raise InvalidError(f"Invalid recipient `{excerpt(recipient)}`. {error}") from None


def _addresses(message: Part, name: str) -> list[Address]:
    """As written: intake checks those that are used."""
    return [
        Address(address.display_name, address.addr_spec)
        for header in message.get_all(name, ())
        for address in header.addresses
    ]
