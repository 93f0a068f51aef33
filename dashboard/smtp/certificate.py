"""The certificate that clients are shown. One that is renewed on disk needs no restart."""

import ssl
from contextlib import suppress

from ledger.settings.smtp_intake import SmtpIntakeSection


class Certificate:
    def __init__(self, section: SmtpIntakeSection) -> None:
        self._section = section
        self._loaded = (self._written_at(), section.load_certificate())

    def current(self) -> ssl.SSLContext | None:
        with suppress(OSError):  # halfway through a renewal, the old one still serves
            if (written_at := self._written_at()) != self._loaded[0]:
                self._loaded = (written_at, self._section.load_certificate())
        return self._loaded[1]

    def _written_at(self) -> list[int]:
        files = (self._section.cert_file, self._section.key_file)
        return [file.stat().st_mtime_ns for file in files if file]
