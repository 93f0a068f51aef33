"""What a check has to say."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    NOTE = "note"  # mail can flow, but something is missing or could not be checked
    FAULT = "fault"


@dataclass(frozen=True)
class Result:
    status: Status
    subject: str
    seen: str
    fix: str | None = None


def ok(subject: str, seen: str) -> Result:
    return Result(Status.OK, subject, seen)


def note(subject: str, seen: str, fix: str) -> Result:
    return Result(Status.NOTE, subject, seen, fix)


def fault(subject: str, seen: str, fix: str) -> Result:
    return Result(Status.FAULT, subject, seen, fix)
