"""One conversation with an SMTP relay, which knows at each moment what a failure would mean."""

import smtplib
import socket
import ssl
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from ledger.formats.addresses import Address
from ledger.formats.masking import mask_message
from ledger.providers.interface import Outcome, Reply

_AUTHENTICATION_REQUIRED = 530
_SILENCE_MEANS = {
    Outcome.NOT_SENT: "No verified connection to the relay could be made",
    Outcome.DEFERRED: "The connection ended before the relay had the whole email",
    Outcome.UNKNOWN: "The whole email left, but no reply came back",
}


@dataclass(frozen=True, kw_only=True)
class Relay:
    host: str
    port: int
    security: Literal["starttls", "tls"]
    tls: ssl.SSLContext
    username: str | None
    password: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Mail:
    sender: Address
    recipients: Sequence[str]
    message: bytes
    message_id: str


class _RefusalError(Exception):
    """A 4xx always defers. What a 5xx means depends on the step that it answers."""

    def __init__(self, code: int, text: bytes | str, *, if_permanent: Outcome) -> None:
        self.code = code
        self.outcome = Outcome.DEFERRED if code < 500 else if_permanent
        said = text.decode(errors="replace") if isinstance(text, bytes) else text
        self.message = mask_message(f"{code} {said}")


class Conversation:
    """Talks on a thread of its own, because smtplib can limit each read but not the whole."""

    def __init__(self, relay: Relay, mail: Mail, timeout: timedelta) -> None:
        self._relay = relay
        self._mail = mail
        self._seconds = timeout.total_seconds()
        self._smtp = smtplib.SMTP(local_hostname=mail.sender.domain)  # replaced on connecting
        self._reply: Future[Reply] = Future()
        self._lock = threading.Lock()
        self._abandoned = False
        self._if_cut_off = Outcome.NOT_SENT
        self._refused: dict[str, str] = {}

    def run(self) -> Reply:
        threading.Thread(target=self._converse, name="smtp", daemon=True).start()
        try:
            return self._reply.result(self._seconds)
        except TimeoutError as error:
            self._abandon()
            return self._reply.result() if self._reply.done() else self._cut_off(error)

    def _abandon(self) -> None:
        with self._lock:
            self._abandoned = True
        if connection := self._smtp.sock:
            with suppress(OSError):
                # SSLSocket's own shutdown drops TLS first, so a write could slip out in the clear.
                socket.socket.shutdown(connection, socket.SHUT_RDWR)

    def _advance(self, if_cut_off: Outcome) -> None:
        """Once the caller has been told "not taken", the final dot must never leave."""
        with self._lock:
            if self._abandoned:
                raise TimeoutError
            self._if_cut_off = if_cut_off

    def _converse(self) -> None:
        try:
            self._connect()
            self._advance(Outcome.DEFERRED)
            self._log_in()
            self._name_sender()
            self._name_recipients()
            reply = self._hand_over()
        except _RefusalError as refusal:
            reply = self._refusal(refusal)
        except Exception as error:
            reply = self._cut_off(TimeoutError() if self._abandoned else error)
        self._reply.set_result(reply)
        with suppress(OSError):
            self._smtp.quit()
        self._smtp.close()

    def _connect(self) -> None:
        relay, name = self._relay, self._mail.sender.domain
        try:
            if relay.security == "tls":
                self._smtp = smtplib.SMTP_SSL(
                    relay.host, relay.port, name, timeout=self._seconds, context=relay.tls
                )
            else:
                self._smtp = smtplib.SMTP(relay.host, relay.port, name, timeout=self._seconds)
                self._smtp.starttls(context=relay.tls)
            self._smtp.ehlo_or_helo_if_needed()
        except smtplib.SMTPResponseException as error:
            raise _refusal_in(error, if_permanent=Outcome.NOT_SENT) from None
        assert self._smtp.sock
        # Or the final dot would wait for the relay's delayed acknowledgement of the data.
        self._smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _log_in(self) -> None:
        if not self._relay.username:
            return
        try:
            self._smtp.login(self._relay.username, self._relay.password or "")
        except smtplib.SMTPResponseException as error:
            raise _refusal_in(error, if_permanent=Outcome.CREDENTIALS) from None
        except smtplib.SMTPServerDisconnected:
            raise
        except (smtplib.SMTPException, UnicodeError):
            reason = "The relay offers no PLAIN, LOGIN or CRAM-MD5 login, or ours is not ASCII."
            raise _RefusalError(504, reason, if_permanent=Outcome.CREDENTIALS) from None

    def _name_sender(self) -> None:
        code, text = self._smtp.docmd("MAIL", f"FROM:<{self._mail.sender.address}>")
        needs_login = code == _AUTHENTICATION_REQUIRED
        _expect(200, code, text, Outcome.CREDENTIALS if needs_login else Outcome.SENDER_REFUSED)

    def _name_recipients(self) -> None:
        for address in self._mail.recipients:
            try:
                _expect(200, *self._smtp.docmd("RCPT", f"TO:<{address}>"), Outcome.REFUSED)
            except _RefusalError as refusal:
                # Sending to the others now would give them a second copy on the retry.
                if refusal.outcome is Outcome.DEFERRED:
                    raise
                self._refused[address] = refusal.message
                if len(self._refused) == len(self._mail.recipients):
                    raise

    def _hand_over(self) -> Reply:
        _expect(300, *self._smtp.docmd("DATA"), Outcome.REFUSED)
        data = self._mail.message.replace(b"\r\n.", b"\r\n..")
        self._smtp.send(data if data.endswith(b"\r\n") else data + b"\r\n")
        self._advance(Outcome.UNKNOWN)
        code, text = self._smtp.docmd(".")
        _expect(200, code, text, Outcome.REFUSED)
        return Reply(
            outcome=Outcome.ACCEPTED,
            receipts=(self._mail.message_id,),
            status=code,
            refused_recipients=self._refused,
        )

    def _refusal(self, refusal: _RefusalError) -> Reply:
        return Reply(
            outcome=refusal.outcome,
            status=refusal.code,
            error=f"smtp_{refusal.code}",
            message=refusal.message,
            refused_recipients=self._refused if refusal.outcome is Outcome.REFUSED else {},
        )

    def _cut_off(self, cause: Exception) -> Reply:
        outcome = self._if_cut_off
        error = "timeout" if isinstance(cause, TimeoutError) else "connection_lost"
        return Reply(
            outcome=outcome,
            error="connect_failed" if outcome is Outcome.NOT_SENT else error,
            message=mask_message(f"{_SILENCE_MEANS[outcome]} ({str(cause) or 'timed out'})."),
        )


def _expect(hundred: int, code: int, text: bytes, if_permanent: Outcome) -> None:
    if 400 <= code < 600:
        raise _RefusalError(code, text, if_permanent=if_permanent)
    if not hundred <= code < hundred + 100:
        raise smtplib.SMTPException("unreadable reply")


def _refusal_in(error: smtplib.SMTPResponseException, *, if_permanent: Outcome) -> Exception:
    if 400 <= error.smtp_code < 600:
        return _RefusalError(error.smtp_code, error.smtp_error, if_permanent=if_permanent)
    return smtplib.SMTPException("unreadable reply")
