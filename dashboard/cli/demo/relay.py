"""Acme's SMTP relay, which delivers nowhere. It is the fallback provider of the login codes."""

import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from email import message_from_bytes, policy
from pathlib import Path
from typing import NamedTuple

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

from dashboard.server.sockets import listen
from simulator import Simulator

HOST = "127.0.0.1"


class Relayed(NamedTuple):
    at: datetime
    operation_id: str
    to: str
    subject: str


class Relay:
    def __init__(self, resend: Simulator) -> None:
        self.inbox: list[Relayed] = []
        self._resend = resend  # whose clock is the demo's
        self._authority = trustme.CA()
        with closing(listen(HOST, 0)) as free:
            self._port: int = free.getsockname()[1]

    def settings(self, folder: Path) -> dict[str, object]:
        ca_file = folder / "relay-ca.pem"
        self._authority.cert_pem.write_to_path(ca_file)
        access = {"host": HOST, "port": self._port, "ca_file": ca_file}
        return access | {"security": "tls", "price_per_1000": "1.20"}

    @contextmanager
    def serving(self) -> Iterator[None]:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert(HOST).configure_cert(tls)
        server = Controller(self, HOST, self._port, ssl_context=tls, server_hostname="relay.test")
        server.start()
        try:
            yield
        finally:
            server.stop()

    async def handle_DATA(self, _server: SMTP, _session: Session, envelope: Envelope) -> str:
        mail = message_from_bytes(envelope.original_content or b"", policy=policy.default)
        id, to = mail["X-Sendledger-Id"], envelope.rcpt_tos[0]
        self.inbox.append(Relayed(self._resend.now(), id, to, mail["Subject"]))
        return "250 2.0.0 Ok"
