"""Freezing operations into an envelope, and letting go of it when it has done its work."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, exists, select

from ledger.core import Transaction
from ledger.model import Content, Envelope, FrozenBody, Operation
from ledger.operations import fallback
from ledger.operations.steps import ReplayTerms

_BODY_KEPT = select(exists().where(FrozenBody.envelope_seq == bindparam("envelope")))


def provider_key(members: Sequence[Operation]) -> str:
    """The same members always give the same key, and nothing else goes into it."""
    suffix = fallback.KEY_SUFFIX if members[0].fallback_from else ""
    if len(members) == 1:
        return f"sl-{members[0].id}{suffix}"
    digest = hashlib.sha256(" ".join(op.id for op in members).encode()).hexdigest()
    return f"sl-batch-{digest[:40]}{suffix}"


def freeze(tx: Transaction, members: Sequence[Operation]) -> tuple[Envelope, bytes]:
    assert not any(op.in_doubt for op in members), "an operation in doubt keeps its envelope"
    key, body = provider_key(members), _render(tx, members)
    envelope = tx.session.scalar(select(Envelope).filter_by(key=key)) or Envelope(key=key)
    envelope.provider = members[0].provider
    envelope.credential = tx.provider(envelope.provider).credential
    envelope.member_seqs = [op.seq for op in members]
    tx.session.add(envelope)
    tx.session.flush()
    tx.insert(FrozenBody, [{"envelope_seq": envelope.seq, "body": body}])
    return envelope, body


def frozen_body(tx: Transaction, envelope: Envelope) -> bytes:
    query = select(FrozenBody.body).filter_by(envelope_seq=envelope.seq)
    return tx.connection.execute(query).scalar_one()


def discard_body(tx: Transaction, *envelope_seqs: int) -> None:
    tx.connection.execute(delete(FrozenBody).where(FrozenBody.envelope_seq.in_(envelope_seqs)))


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
    """The same for every member, since an envelope holds mail of one category."""
    return ReplayTerms(
        policy=tx.policy(op),
        key_window=tx.provider(op.provider).abilities.key_window,
        same_credential=same_credential(tx, op),
        body_kept=bool(tx.connection.scalar(_BODY_KEPT, {"envelope": op.envelope_seq})),
    )


def _render(tx: Transaction, members: Sequence[Operation]) -> bytes:
    query = select(Content.operation_seq, Content.body).where(
        Content.operation_seq.in_([op.seq for op in members])
    )
    contents = dict(tx.connection.execute(query).all())
    emails = [
        fallback.sent_from(op.fallback_from, contents[op.seq])
        if op.fallback_from
        else contents[op.seq]
        for op in members
    ]
    return emails[0] if len(emails) == 1 else b"[%b]" % b",".join(emails)
