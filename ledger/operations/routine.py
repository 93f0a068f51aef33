"""Most mail is accepted at its first attempt, and nothing about it bears on another email.

A turn that claims or completes only such mail reads it as plain rows. The rules are the same.
"""

from operator import attrgetter

from ledger.model import Attempt, Envelope, Operation
from ledger.storage.plain import Plain

OPERATION, ENVELOPE, ATTEMPT = Plain(Operation), Plain(Envelope), Plain(Attempt)

_HISTORY = attrgetter(
    *("chain_id", "copy_of", "follows_id", "withheld", "redactions", "erased_at", "ban"),
    *("doubt_since", "incident_seq", "warning_seq", "fallback_from"),
)


def is_routine(op: Operation, *, attempts: int) -> bool:
    return op.attempts == attempts and not any(_HISTORY(op))
