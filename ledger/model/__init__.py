"""The tables."""

from ledger.model.access import ApiKey, Installation, Login, LoginTry, Role, Scope, Submission, User
from ledger.model.base import Base
from ledger.model.departure import Departure
from ledger.model.operations import (
    Content,
    Entry,
    Finding,
    Lane,
    Operation,
    Recipient,
    RetiredIdentity,
    SeenWebhook,
    Spend,
)
from ledger.model.oversight import AuditEntry, CapRaise, CapReached, Message, Pause, SenderWarning
from ledger.model.sending import Account, Attempt, Envelope, FrozenBody, HoldKind, Worker
from ledger.model.totals import Headcount, Tally, Total
from ledger.model.triage import (
    Cause,
    Evidence,
    Incident,
    ResendRequest,
    Run,
    RunItem,
    RunStatus,
    Scan,
    Verdict,
)

__all__ = [
    "Account",
    "ApiKey",
    "Attempt",
    "AuditEntry",
    "Base",
    "CapRaise",
    "CapReached",
    "Cause",
    "Content",
    "Departure",
    "Entry",
    "Envelope",
    "Evidence",
    "Finding",
    "FrozenBody",
    "Headcount",
    "HoldKind",
    "Incident",
    "Installation",
    "Lane",
    "Login",
    "LoginTry",
    "Message",
    "Operation",
    "Pause",
    "Recipient",
    "ResendRequest",
    "RetiredIdentity",
    "Role",
    "Run",
    "RunItem",
    "RunStatus",
    "Scan",
    "Scope",
    "SeenWebhook",
    "SenderWarning",
    "Spend",
    "Submission",
    "Tally",
    "Total",
    "User",
    "Verdict",
    "Worker",
]
