"""The latest attempt that this machine claimed, noted outside the database.

A database that lacks it has been rolled back, whichever provider carried the mail. A snapshot of
the whole machine rolls the note back too, and then only a provider's records can tell.
"""

import os
from collections.abc import Sequence
from datetime import datetime

import structlog
from pydantic import BaseModel, ValidationError
from sqlalchemy import exists, select

from ledger.core import Ledger, Transaction
from ledger.errors import UnavailableError
from ledger.model import Attempt, AuditEntry, Installation
from ledger.restoring.doubt import RESTORE
from ledger.sending.claims import Claim

FILE_NAME = "last-attempt.json"
FILE_BYTES = 256  # always the same, so that one write replaces it, whichever worker makes it

log = structlog.get_logger()


class _Note(BaseModel):
    installation: str
    attempt: int
    at: datetime
    kept_until: datetime  # after this, retention may have purged the attempt


class Bookmark:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._path = ledger.settings.data_dir / FILE_NAME
        self._has_warned = False
        self.latest: int | None = None  # that this one has placed

    def place(self, claims: Sequence[Claim]) -> None:
        """After their commit, and before they leave. A failure never holds sending."""
        # A test email's attempt is deleted with its outcome.
        lasting = [claim.attempt_seq for claim in claims if not claim.is_test]
        try:
            if lasting:
                self.latest = max(lasting)
                self._write(self.latest)
        except (OSError, UnavailableError) as error:
            if not self._has_warned:
                log.warning("bookmark_not_written", cause=str(error))
            self._has_warned = True

    def lost_attempt(self, tx: Transaction) -> int | None:
        """Its number, if the ledger lacks it, and neither a purge nor a restore explains that."""
        try:
            note = _Note.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return None
        if tx.now >= min(note.kept_until, note.at + tx.settings.retention.history):
            return None
        is_explained = (
            exists().where(Attempt.seq == note.attempt)
            | exists().where(Installation.id != note.installation)
            | exists().where(AuditEntry.action == RESTORE, AuditEntry.at >= note.at)
        )
        return None if tx.connection.scalar(select(is_explained)) else note.attempt

    def _write(self, attempt: int) -> None:
        ledger, now = self._ledger, self._ledger.clock.now()
        kept_until = now + ledger.settings.retention.history
        note = _Note(
            installation=ledger.installation.id, attempt=attempt, at=now, kept_until=kept_until
        )
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(note.model_dump_json().ljust(FILE_BYTES))
