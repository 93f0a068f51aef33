"""The envelope decides who is mailed. The headers decide only who is shown."""

from collections.abc import Sequence

from ledger.errors import InvalidError
from ledger.formats.addresses import Address, search_key
from ledger.intake.fields import excerpt
from ledger.intake.mime.parsing import MimePart
from ledger.intake.payload import MAX_RECIPIENTS


def address_copies(message: MimePart, envelope: Sequence[str]) -> list[dict[str, list[str]]]:
    """The `to`, `cc` and `bcc` of each email that the message becomes.

    That is one email, unless every recipient is blind. Resend needs a `to`, shows it to all and
    mails it, so each then gets an email of their own.
    """
    blind = {_mailbox(address): _checked(address) for address in envelope}
    if len(blind) > MAX_RECIPIENTS:
        raise InvalidError(
            f"The total number of recipients cannot exceed {MAX_RECIPIENTS}. Nobody was mailed."
        )
    shown: dict[str, list[str]] = {"To": [], "Cc": []}
    for header, listed in shown.items():
        for named in _addresses(message, header):
            if address := blind.pop(_mailbox(named.address), None):
                listed.append(str(Address(named.name, address)))
    bcc = [blind[key] for key in sorted(blind)]  # a retry may list them in another order
    if shown["To"]:
        return [{"to": shown["To"], "cc": shown["Cc"], "bcc": bcc}]
    if shown["Cc"]:
        return [{"to": shown["Cc"], "bcc": bcc}]
    return [{"to": [address]} for address in bcc]


def read_sender(message: MimePart, *, envelope_sender: str) -> str:
    senders = _addresses(message, "From")
    if len(senders) > 1:
        raise InvalidError("The `From` header can name only one sender.")
    return str(senders[0]) if senders else envelope_sender


def read_reply_to(message: MimePart) -> list[str]:
    return [str(address) for address in _addresses(message, "Reply-To") if "@" in address.address]


def _mailbox(address: str) -> str:
    """The parser drops the quotes of `"a..b"@to.test`, which the envelope keeps."""
    return search_key(address.replace('"', ""))


def _checked(recipient: str) -> str:
    """Intake would refuse it by its field, which an SMTP client has never heard of."""
    try:
        return Address.parse(recipient).address
    except ValueError as error:
        raise InvalidError(f"Invalid recipient `{excerpt(recipient)}`. {error}") from None


def _addresses(message: MimePart, name: str) -> list[Address]:
    """As written: intake checks those that are used."""
    return [
        Address(address.display_name, address.addr_spec)
        for header in message.get_all(name, ())
        for address in header.addresses
    ]
