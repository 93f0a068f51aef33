"""Gathers the facts of some operations, or of a crowd, and has each assessed."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement

from ledger.access.sso import accounts_of
from ledger.core import Transaction
from ledger.evidence import facts
from ledger.evidence.acts import Bar
from ledger.evidence.assessment import Assessment, assess
from ledger.evidence.facts import Copy, Situation
from ledger.evidence.reach import Facts
from ledger.model import Operation
from ledger.model.states import Reason
from ledger.operations.steps import ReplayTerms, replay_bar


class Crowd(NamedTuple):
    """Operations that are in the same situation."""

    assessment: Assessment
    size: int
    first_seq: int


def assessment_of(tx: Transaction, op: Operation) -> Assessment:
    return assess_each(tx, [op.seq])[op.seq]


def assess_each(tx: Transaction, seqs: Collection[int]) -> dict[int, Assessment]:
    situations = facts.situations(tx, seqs) if seqs else {}
    assessments = _assess_all(tx, situations.values())
    return {seq: assessments[situation] for seq, situation in situations.items()}


def assess_crowds(
    tx: Transaction, which: ColumnElement[bool], *, limit: int, **values: object
) -> list[Crowd]:
    crowds = facts.crowds(tx, which, limit=limit, **values)
    assessments = _assess_all(tx, (situation for situation, _, _ in crowds))
    return [Crowd(assessments[situation], size, first) for situation, size, first in crowds]


def _assess_all(tx: Transaction, situations: Iterable[Situation]) -> dict[Situation, Assessment]:
    bars = {situation: _own_replay_bar(tx, situation) for situation in set(situations)}
    batches = facts.batch_members(tx, {s.batch for s, bar in bars.items() if s.batch and not bar})
    chains = facts.chains(tx, [situation.apart for situation in bars if situation.apart])
    authors = {name: _authors(tx, name) for name in {known.requester for known in bars}}

    def gathered(known: Situation) -> Facts:
        copies = chains[known.apart] if known.apart else [Copy(0, known, facts.everybody(known))]
        companions = batches.get(known.batch or 0, ())
        stopped = any(_own_replay_bar(tx, other) for other in companions)
        # A replay sends them all, so it takes a twin's confirmation, on the twin's own page.
        stopped |= not known.twinned and any(other.twinned for other in companions)
        return Facts(
            own=next(copy for copy in copies if copy.seq == (known.apart or 0)),
            others=[copy for copy in copies if copy.seq != (known.apart or 0)],
            policy=tx.settings.policy_for(known.category),
            can_look_up=tx.provider(known.provider).reader is not None,
            replay_bar=bars[known] or (Reason.BATCH_STOPPED if stopped else None),
            authors=authors[known.requester],
        )

    return {situation: assess(gathered(situation)) for situation in bars}


def _own_replay_bar(tx: Transaction, known: Situation) -> Reason | None:
    provider = tx.provider(known.provider)
    terms = ReplayTerms(
        policy=tx.settings.policy_for(known.category),
        key_window=provider.abilities.key_window,
        same_credential=known.credential == provider.credential,
        body_kept=known.body_kept,
    )
    return replay_bar(
        terms,
        known.ban,
        known.reason,
        past_deadline=known.past_deadline,
        past_key_window=known.past_key_window,
    )


def _authors(tx: Transaction, requester: str | None) -> dict[str, Bar]:
    if requester is None or tx.settings.approval == "self":
        return {}
    own, possible = accounts_of(tx, requester)
    return dict.fromkeys(own, Bar.OWN_REQUEST) | dict.fromkeys(possible, Bar.MAY_BE_OWN_REQUEST)
