"""Reads the requests that have ended: each attempt, its envelope, and the mail in that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ledger.core import Transaction
from ledger.model import Attempt, Envelope, Operation
from ledger.operations.routine import ATTEMPT, ENVELOPE, OPERATION, is_routine

_WANTED = (Attempt.envelope_seq == Envelope.seq, Attempt.seq.in_(bindparam("seqs")))
_WHOLE = select(Attempt, Envelope).where(*_WANTED)
_PLAIN = select(*ATTEMPT.columns, *ENVELOPE.columns).where(*_WANTED)
_PLAIN_MEMBERS = select(*OPERATION.columns).where(Operation.seq.in_(bindparam("seqs")))


class Requests(NamedTuple):
    """Each by its number."""

    attempts: dict[int, tuple[Attempt, Envelope]]
    members: dict[int, Operation]


def read_requests(tx: Transaction, attempt_seqs: list[int], *, plainly: bool) -> Requests:
    """`plainly` allows plain rows, if the mail turns out to be routine."""
    if plainly and (requests := _read_if_routine(tx, attempt_seqs)):
        return requests
    pairs = [(a, e) for a, e in tx.session.execute(_WHOLE, {"seqs": attempt_seqs})]
    return _by_number(pairs, tx.operations(_member_seqs(pairs)))


def _read_if_routine(tx: Transaction, attempt_seqs: list[int]) -> Requests | None:
    split = len(ATTEMPT.columns)
    pairs = [(ATTEMPT(row), ENVELOPE(row[split:])) for row in tx.tuples(_PLAIN, seqs=attempt_seqs)]
    if not all(envelope.member_seqs and not envelope.failover_seq for _, envelope in pairs):
        return None
    ops = tx.plain(OPERATION, _PLAIN_MEMBERS, seqs=_member_seqs(pairs))
    if not all(is_routine(op, attempts=1) for op in ops):
        return None
    tx.watch(row for pair in pairs for row in pair)
    return _by_number(pairs, ops)


def _member_seqs(pairs: Iterable[tuple[Attempt, Envelope]]) -> list[int]:
    return [seq for _, envelope in pairs for seq in envelope.member_seqs]


def _by_number(pairs: Iterable[tuple[Attempt, Envelope]], ops: Sequence[Operation]) -> Requests:
    return Requests({pair[0].seq: pair for pair in pairs}, {op.seq: op for op in ops})
