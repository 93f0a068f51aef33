"""A throwaway Postfix on loopback, run from an unpacked package and never from the machine's own.

It has no SMTP client, so mail can go nowhere but into its one folder.
"""

import mailbox
import os
import pwd
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import trustme

from tests.support.postgres import free_port
from tests.support.processes import wait_until

PACKAGE = Path(sys.prefix, "postfix")  # where tests/install-programs.sh unpacks it
LIBRARIES = PACKAGE / "usr/lib/postfix"

_MAIN = """
compatibility_level = 3.6
myhostname = relay.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mail_owner = daemon
setgid_group = mail
queue_directory = {folder}/queue
data_directory = {folder}/data
meta_directory = {folder}
daemon_directory = {libraries}/sbin
shlib_directory = {libraries}
import_environment = MAIL_CONFIG LD_LIBRARY_PATH POSTLOG_SERVICE POSTLOG_HOSTNAME
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
smtpd_peername_lookup = no
smtpd_tls_security_level = encrypt
smtpd_tls_chain_files = {folder}/relay.pem
smtpd_relay_restrictions = reject_unauth_destination
smtpd_sender_restrictions = check_sender_access inline:{{ refused.test=REJECT }}
mydestination =
alias_maps =
default_transport = error
virtual_mailbox_domains = to.test
virtual_mailbox_maps = inline:{{ customer@to.test=inbox/ }}
virtual_mailbox_base = {folder}/mail
virtual_uid_maps = static:{nobody.pw_uid}
virtual_gid_maps = static:{nobody.pw_gid}
"""
_MASTER = """
127.0.0.1:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n - 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
anvil unix - - n - 1 anvil
proxymap unix - - n - - proxymap
error unix - - n - - error
virtual unix - n n - - virtual
postlog unix-dgram n - n - 1 postlogd
"""
_QUEUES = ("incoming", "active", "deferred", "hold", "bounce", "defer", "private", "public")


class Postfix:
    """It has the one mailbox customer@to.test, and refuses senders at refused.test."""

    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="sendledger-postfix-"))
        self._port = free_port()
        self.settings = {
            "host": "127.0.0.1",
            "port": self._port,
            "ca_file": self._folder / "authority.pem",
        }

    @property
    def inbox(self):
        return list(mailbox.Maildir(self._folder / "mail/inbox", create=False))

    def __enter__(self):
        self._lay_out()
        self._master = subprocess.Popen(
            [LIBRARIES / "sbin/master", "-c", self._folder],
            env={"LD_LIBRARY_PATH": str(LIBRARIES)},
            start_new_session=True,  # it stops its children by signalling its whole group
        )
        wait_until(self._listens)
        return self

    def __exit__(self, *exception):
        self._master.terminate()
        self._master.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _listens(self):
        assert self._master.poll() is None, "Postfix stopped"
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", self._port)):
            return True

    def _lay_out(self):
        folder = self._folder
        folder.chmod(0o755)
        owners = dict.fromkeys(["queue", "queue/pid"], "root")
        owners |= dict.fromkeys(["data", *(f"queue/{name}" for name in _QUEUES)], "daemon")
        owners |= dict.fromkeys(
            ["mail", "mail/inbox", "mail/inbox/new", "mail/inbox/cur"], "nobody"
        )
        for name, owner in owners.items():
            (folder / name).mkdir()
            (folder / name).chmod(0o755)
            shutil.chown(folder / name, owner)
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.settings["ca_file"])
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "relay.pem")
        main = _MAIN.format(folder=folder, libraries=LIBRARIES, nobody=pwd.getpwnam("nobody"))
        (folder / "main.cf").write_text(main)
        (folder / "master.cf").write_text(_MASTER.format(port=self._port))
        os.utime(folder / "main.cf", (0, 0))  # each daemon waits for a fresh file to settle
