"""Sends through an SMTP relay, which has no idempotency and no lookup."""

import json
import ssl
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from ledger.errors import InvalidError
from ledger.formats.addresses import Address
from ledger.providers.interface import Abilities, Outcome, Reader, Reply, Request
from ledger.providers.mime import compose
from ledger.providers.smtp_session import Conversation, Mail, Relay


class SmtpProvider:
    title = "SMTP"
    test_email = None
    reader: Reader | None = None

    def __init__(
        self,
        *,
        host: str,
        port: int,
        security: Literal["starttls", "tls"],
        username: str | None,
        password: str | None,
        ca_file: Path | None,
        timeout: timedelta,
        rate_limit: float,
        price: int,
    ) -> None:
        self.abilities = Abilities(
            key_window=None, batch_size=1, rate_limit=rate_limit, timeout=timeout, price=price
        )
        # Without the password, which people choose and a hash would let someone guess.
        self.credential = sha256(f"{username}@{host}:{port}".encode()).hexdigest()[:16]
        self._relay = Relay(
            host=host,
            port=port,
            security=security,
            tls=ssl.create_default_context(cafile=ca_file),
            username=username,
            password=password,
        )

    def check(self, email: Mapping[str, Any]) -> None:
        # Any text and any file can be encoded, so a trial without them proves as much.
        outline = {**email, "text": "", "html": ""}
        outline["attachments"] = [item | {"content": ""} for item in email.get("attachments", ())]
        compose(outline, message_id=_message_id("trial"), date=datetime.now(UTC))

    def send(self, request: Request) -> Reply:
        [operation_id] = request.operation_ids
        try:
            mail = _write_mail(json.loads(request.body), _message_id(operation_id))
        except InvalidError as error:
            # The email was accepted while its policy named another provider.
            return Reply(outcome=Outcome.REFUSED, error=error.name, message=str(error))
        return Conversation(self._relay, mail, request.timeout).run()

    def search_hint(self, operation_id: str) -> str:
        return (
            f"Search the logs of {self._relay.host} for the Message-ID {_message_id(operation_id)}."
        )

    def close(self) -> None:
        """No connection outlives its email."""


def _message_id(operation_id: str) -> str:
    """Names no sender's domain, so that it stays the same under the fallback sender."""
    return f"<{operation_id}@sendledger.invalid>"


def _write_mail(email: Mapping[str, Any], message_id: str) -> Mail:
    message = compose(email, message_id=message_id, date=datetime.now(UTC))
    recipients = [*email["to"], *email.get("cc", ()), *email.get("bcc", ())]
    return Mail(
        sender=Address.parse(email["from"]),
        recipients=list(dict.fromkeys(Address.parse(text).address for text in recipients)),
        message=message,
        message_id=message_id,
    )
