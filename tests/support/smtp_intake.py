"""SMTP intake on a rig, and the mail that a client hands it."""

import re
import smtplib
import socket
import ssl
from contextlib import contextmanager
from email.message import EmailMessage

import trustme
from anyio.from_thread import start_blocking_portal

from dashboard.server.process import WebProcess
from dashboard.smtp.server import serving_smtp
from ledger.model import Scope
from tests.support.processes import PATIENCE

HOST = "127.0.0.1"


def message(text="Thank you.", *, cte=None, **headers):
    """`In_Reply_To` stands for `In-Reply-To`. A header that is None is left out."""
    usual = {"From": "Acme <hello@acme.test>", "To": "customer@to.test", "Subject": "Your receipt"}
    mail = EmailMessage()
    for name, value in (usual | headers).items():
        if value is not None:
            mail[name.replace("_", "-")] = value
    mail.set_content(text, cte=cte)
    return mail


def certificate(folder, **validity):
    """The settings for a new certificate, and a client's context that trusts it."""
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.cert_pem.write_to_path(folder / "ca.pem")
    issued = authority.issue_cert(HOST, "localhost", **validity)
    files = {"cert_file": folder / "cert.pem", "key_file": folder / "key.pem"}
    issued.cert_chain_pems[0].write_to_path(files["cert_file"])
    issued.private_key_pem.write_to_path(files["key_file"])
    return files, trusting


@contextmanager
def serving(rig, **section):
    """Yields the port. It is on loopback, whatever `host` the settings name."""
    rig.configure(smtp_intake=section)
    listener, process = socket.create_server((HOST, 0)), WebProcess(rig.ledger)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(serving_smtp(listener, process)),
    ):
        yield listener.getsockname()[1]


class Client(smtplib.SMTP):
    def __init__(self, port, key=None):
        super().__init__(HOST, port, local_hostname="app.test", timeout=PATIENCE)
        self.ehlo()
        if key:
            self.login("resend", key)

    def begin(self, recipients=("customer@to.test",)):
        assert self.mail("bounces@acme.test")[0] == 250
        assert {self.rcpt(recipient)[0] for recipient in recipients} == {250}

    def offer(self, mail, recipients=("customer@to.test",)):
        """The reply to a message, or to its bytes, as one string."""
        self.begin(recipients)
        raw = mail if isinstance(mail, bytes) else mail.as_bytes()
        code, text = self.data(re.sub(rb"\r?\n", b"\r\n", raw))
        return f"{code} {text.decode()}"

    def submit(self, mail, recipients=("customer@to.test",)):
        """The ids in the 250."""
        reply = self.offer(mail, recipients)
        assert reply.startswith("250 "), reply
        return re.findall(r"Queued as (\S+)", reply)


def signed_in(rig, port, app="shop", scope=Scope.SEND):
    return Client(port, rig.create_key(app, scope))


def port_of(server):
    """The one that a `serve` or `web` process printed."""
    return int(server.wait_for_output(r"SMTP: \S+:(\d+)")[1])
