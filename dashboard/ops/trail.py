"""An operation's trail, folded and masked as on its page."""

from datetime import datetime
from typing import Self

from dashboard.context import current_ledger
from dashboard.ops.shapes import Reply
from dashboard.wording.trail import heading, noted, told
from ledger.formats.masking import mask_message
from ledger.model.states import Event, Reason, State
from ledger.providers.interface import Outcome
from ledger.reports.operations.trail import TimelineStep


class Attempt(Reply):
    number: int
    provider: str
    is_replay: bool
    ended_at: datetime | None
    outcome: Outcome | None
    status: int | None
    error: str | None
    message: str | None


class TrailStep(Reply):
    at: datetime
    event: Event
    times: int
    """Repeats of one entry are folded into it."""
    actor: str | None
    state: State
    reason: Reason
    explanation: str
    note: str | None
    attempt: Attempt | None

    @classmethod
    def telling(cls, step: TimelineStep) -> Self:
        entry, attempt = step.entry, None
        if step.attempt:
            message = step.attempt.message and mask_message(step.attempt.message)
            attempt = Attempt.of(step.attempt, number=step.number, message=message)
        said = told(entry, current_ledger().settings.timezone)
        return cls.of(
            entry,
            at=step.at,
            times=step.times,
            explanation=f"{heading(entry.event, entry.facts)}. {said}".strip(),
            note=noted(entry),
            attempt=attempt,
        )
