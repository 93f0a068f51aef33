"""Which of a lane's due operations share an envelope. Pure."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import Row, Select, select

from ledger.model import Operation
from ledger.operations.fallback import is_test_sender

LARGEST_BATCH_BYTES = 4_000_000
# A replay stops at the first member's deadline. No member gives up more than this share of its own.
DEADLINE_TOLERANCE = 0.1

Candidate = Row[*tuple[Any, ...]]
CandidateQuery = Select[*tuple[Any, ...]]

CANDIDATES: CandidateQuery = select(
    Operation.seq,
    Operation.recipient_count,
    Operation.size,
    Operation.sender,
    Operation.fallback_from,
    Operation.deadline,
    Operation.give_up_at,
    Operation.attempts_left,
    Operation.batch_limit,
)


def first_alone(candidates: Iterator[Candidate]) -> list[int]:
    return [candidate.seq for candidate in islice(candidates, 1)]


def small_one(candidates: Iterator[Candidate]) -> list[int]:
    """A probe: the first that is small, if there is one near the front."""
    front = sorted(islice(candidates, 20), key=lambda candidate: candidate.size > 100_000)
    return first_alone(iter(front))


def group(candidates: Iterator[Candidate], *, size: int, room: int, now: datetime) -> list[int]:
    """The first candidate, with as many like it as `size` and the caps' `room` allow."""
    head = next(candidates, None)
    if head is None:
        return []
    size = batch_size(head, size)
    chosen, recipients, total_bytes = [head.seq], head.recipient_count, head.size
    while len(chosen) < size and (other := next(candidates, None)):
        fits = (
            recipients + other.recipient_count <= room
            and total_bytes + other.size <= LARGEST_BATCH_BYTES
        )
        if fits and _would_share_a_fate(head, other, now):
            chosen.append(other.seq)
            recipients += other.recipient_count
            total_bytes += other.size
    return chosen


def batch_size(head: Candidate, wanted: int) -> int:
    """How many emails like this one can share an envelope."""
    if _travels_alone(head):
        return 1
    # Half of a refused batch goes on as a batch, however short the queue has become.
    return max(1, min(head.batch_limit or wanted, LARGEST_BATCH_BYTES // head.size))


def _travels_alone(candidate: Candidate) -> bool:
    """Whether these senders are refused depends on the email, and one refusal ends a batch."""
    sender = candidate.fallback_from or candidate.sender
    return sender is None or is_test_sender(sender)


def _would_share_a_fate(head: Candidate, other: Candidate, now: datetime) -> bool:
    return bool(
        other.sender == head.sender
        and other.fallback_from == head.fallback_from
        and other.batch_limit == head.batch_limit
        and other.attempts_left == head.attempts_left
        and abs(other.deadline - head.deadline) <= (head.deadline - now) * DEADLINE_TOLERANCE
    )
