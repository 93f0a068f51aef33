"""Freezing operations into an envelope, and letting go of it when it has done its work."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import bindparam, delete, exists, select

from ledger.core import Transaction
from ledger.formats.compression import as_array, decompress
from ledger.formats.wire import canonical
from ledger.model import Content, Envelope, FrozenBody, Operation
from ledger.model.base import as_stored
from ledger.model.states import Step
from ledger.operations import fallback, routine
from ledger.operations.addressing import addressed
from ledger.operations.steps import ReplayTerms, replay_step

BATCH_PREFIX = "sl-batch-"

_BODY_KEPT = select(exists().where(FrozenBody.envelope_seq == bindparam("envelope")))
_CONTENTS = select(Content.operation_seq, as_stored(Content.body)).where(
    Content.operation_seq.in_(bindparam("seqs"))
)
_WITH_KEYS = select(Envelope).where(Envelope.key.in_(bindparam("keys")))
_DISCARD = delete(FrozenBody).where(FrozenBody.envelope_seq.in_(bindparam("seqs")))
_DISCARD_ONE = delete(FrozenBody).where(FrozenBody.envelope_seq == bindparam("seq"))


class Group(NamedTuple):
    members: Sequence[Operation]
    failover_seq: int | None = None


class Packed(NamedTuple):
    envelope: Envelope
    body: bytes  # as stored: it is opened only as it leaves, outside the writers' lock
    members: Sequence[Operation]

    @property
    def size(self) -> int:
        return sum(op.size for op in self.members)


def provider_key(members: Sequence[Operation], *, failing_over: bool = False) -> str:
    """The same members, going the same way, always give the same key."""
    suffix = fallback.KEY_SUFFIX if members[0].fallback_from else ""
    if failing_over:
        suffix += f".via-{members[0].provider}"
    if edits := sum(op.withheld + op.redactions for op in members):
        suffix += f".e{edits}"  # the provider may remember a refusal of the body as it was
    if len(members) == 1:
        return f"sl-{members[0].id}{suffix}"
    digest = hashlib.sha256(" ".join(op.id for op in members).encode()).hexdigest()
    return f"{BATCH_PREFIX}{digest[:40]}{suffix}"


def freeze(
    tx: Transaction, groups: Sequence[Group], only_to: Mapping[int, Collection[str]]
) -> list[Packed]:
    """Makes an envelope of each group. `only_to` is for emails that go to fewer than they name."""
    if not groups:
        return []
    ops = [op for group in groups for op in group.members]
    assert not any(op.in_doubt for op in ops), "an operation in doubt keeps its envelope"
    contents = dict(tx.tuples(_CONTENTS, seqs=[op.seq for op in ops]))
    for seq in only_to.keys() & contents.keys():
        contents[seq] = canonical(addressed(from_json(decompress(contents[seq])), only_to[seq]))
    rows = [_envelope_row(tx, group) for group in groups]
    by_key = _used_again(tx, rows) if any(op.attempts for op in ops) else {}
    new = tx.insert_plain(routine.ENVELOPE, [row for row in rows if row["key"] not in by_key])
    by_key |= {envelope.key: envelope for envelope in new}
    packed = [
        Packed(by_key[row["key"]], _render(members, contents), members)
        for row, (members, _) in zip(rows, groups, strict=True)
    ]
    for envelope, body, _ in packed:
        tx.insert_later(FrozenBody, {"envelope_seq": envelope.seq, "body": body})
    return packed


def thaw(tx: Transaction, op: Operation) -> Packed:
    """The envelope that this operation is in doubt with, exactly as it first left."""
    envelope = envelope_of(tx, op)
    assert envelope
    body = tx.connection.execute(select(FrozenBody.body).filter_by(envelope_seq=envelope.seq))
    return Packed(envelope, body.scalar_one(), tx.operations(envelope.member_seqs))


def discard_body(tx: Transaction, *envelope_seqs: int) -> None:
    tx.connection.execute(_DISCARD, {"seqs": envelope_seqs})


def discard_accepted_body(tx: Transaction, envelope: Envelope) -> None:
    """Its key is never frozen again, so this can wait for the end of the turn."""
    tx.defer(_DISCARD_ONE, {"seq": envelope.seq})


def envelope_of(tx: Transaction, op: Operation) -> Envelope | None:
    return tx.session.get(Envelope, op.envelope_seq) if op.envelope_seq else None


def companions_in_doubt(tx: Transaction, op: Operation) -> list[Operation]:
    """Every operation whose fate a replay of this one would decide, itself included."""
    envelope = envelope_of(tx, op)
    members = tx.operations(envelope.member_seqs) if envelope else [op]
    return [member for member in members if member.in_doubt]


def same_credential(tx: Transaction, op: Operation) -> bool:
    """Whether the provider is still reached with the key that it was sent with."""
    envelope = envelope_of(tx, op)
    return envelope is not None and envelope.credential == tx.provider(op.provider).credential


def replay_terms(tx: Transaction, op: Operation) -> ReplayTerms:
    return ReplayTerms(
        policy=tx.policy(op),
        key_window=tx.provider(op.provider).abilities.key_window,
        same_credential=same_credential(tx, op),
        body_kept=bool(tx.connection.scalar(_BODY_KEPT, {"envelope": op.envelope_seq})),
    )


def replay_steps(
    tx: Transaction, companions: Sequence[Operation], *, due_at: datetime
) -> dict[Operation, Step]:
    """The next step for each of one envelope's members in doubt, under its own policy."""
    shared = replay_terms(tx, companions[0])
    return {
        op: replay_step(op, replace(shared, policy=tx.policy(op)), due_at=due_at, now=tx.now)
        for op in companions
    }


def _envelope_row(tx: Transaction, group: Group) -> dict[str, Any]:
    members, episode = group
    return {
        "key": provider_key(members, failing_over=bool(episode)),
        "provider": members[0].provider,
        "credential": tx.provider(members[0].provider).credential,
        "failover_seq": episode,
        "member_seqs": [op.seq for op in members],
    }


def _used_again(tx: Transaction, rows: Sequence[dict[str, Any]]) -> dict[str, Envelope]:
    """The envelopes that have these keys already, brought up to date."""
    by_key = {row["key"]: row for row in rows}
    found = tx.session.scalars(_WITH_KEYS, {"keys": list(by_key)}).all()
    for envelope in found:
        for name, value in by_key[envelope.key].items():
            setattr(envelope, name, value)
    return {envelope.key: envelope for envelope in found}


def _render(members: Sequence[Operation], contents: Mapping[int, bytes]) -> bytes:
    emails = [
        fallback.sent_from(op.fallback_from, decompress(contents[op.seq]))
        if op.fallback_from
        else contents[op.seq]
        for op in members
    ]
    return emails[0] if len(emails) == 1 else as_array(emails)
