"""Who may have an email, who is still owed it, and how sure that is. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ledger.evidence.acts import Bar
from ledger.evidence.facts import Copy, Situation
from ledger.model import Evidence, Finding, Gap
from ledger.model.states import Reason, State
from ledger.providers.interface import Delivery
from ledger.settings import Policy

_OF_FINDING = {Finding.ABSENT: Evidence.ABSENT, Finding.INCONCLUSIVE: Evidence.MANUAL_CHECK}
_NO_RESULT = (None, Delivery.SENT)


@dataclass(frozen=True, kw_only=True)
class Facts:
    """All that an assessment goes by."""

    own: Copy
    others: Sequence[Copy]  # of its chain
    policy: Policy
    can_look_up: bool
    replay_bar: Reason | None  # its own, or its batch's
    authors: Mapping[str, Bar]  # who may not approve its request, since it could be their own

    @cached_property
    def copies(self) -> list[Copy]:
        return [self.own, *self.others]

    @cached_property
    def owed(self) -> set[str]:
        """The recipients whom no copy can be taken to have reached."""
        return self.own.recipients.keys() - reached_by(self.copies) - copied_to(self.copies)

    @cached_property
    def doubts(self) -> list[Situation]:
        """Of the copies that a lookup could settle."""
        asked = in_question(self.copies, set(self.own.recipients))
        return [copy.situation for copy in asked if copy.situation.state is State.UNKNOWN]


def is_accepted(situation: Situation) -> bool:
    """By a receipt that the provider has not denied."""
    return situation.state is State.COMPLETED and situation.gap is not Gap.RECEIPT_DENIED


def is_taken_as_accepted(situation: Situation) -> bool:
    """Without a receipt of its own: along with its batch, or on a person's word."""
    vouched_for = situation.acceptance or situation.reason is Reason.RECEIPT_UNCONFIRMED
    return situation.in_doubt and bool(vouched_for)


def failed_for(copy: Copy) -> set[str]:
    """A failure that names nobody may be that of any recipient who has no result."""
    if copy.situation.delivery is not Delivery.FAILED:
        return set()
    named = {who for who, result in copy.recipients.items() if result is Delivery.FAILED}
    if named or Delivery.FAILED in copy.erased:
        return named
    return {who for who, result in copy.recipients.items() if result in _NO_RESULT}


def may_be_with_the_erased(copy: Copy) -> bool:
    return any(result is not Delivery.FAILED for result in copy.erased)


def reached_by(copies: Iterable[Copy]) -> set[str]:
    """Those who must be taken to have it, from one of these copies."""
    reached: set[str] = set()
    for copy in copies:
        if is_accepted(copy.situation) or is_taken_as_accepted(copy.situation):
            rest = copy.recipients.keys() - failed_for(copy)
            # A delivery that names nobody must have been to somebody.
            somebody = copy.situation.unnamed_delivery not in (*_NO_RESULT, Delivery.FAILED)
            unexplained = somebody and not (rest or may_be_with_the_erased(copy))
            reached |= copy.recipients.keys() if unexplained else rest
    return reached


def copied_to(copies: Iterable[Copy]) -> set[str]:
    """Those who asked for a copy, which has gone to them or may yet."""
    return {who for copy in copies for who in copy.copied_to}


def grounds_for(copies: Sequence[Copy], recipients: set[str]) -> Evidence | None:
    """For sending it to them again. Any copy may be the one that arrived, so the weakest counts."""
    grounds = [_grounds(copy) for copy in in_question(copies, recipients)]
    return min(filter(None, grounds), key=strength) if grounds and all(grounds) else None


def in_question(copies: Sequence[Copy], recipients: set[str]) -> list[Copy]:
    """The copies to any of these recipients that did leave, or may have."""
    return [
        copy
        for copy in copies
        if (copy.situation.in_doubt or copy.situation.state is State.COMPLETED)
        and not recipients.isdisjoint(copy.recipients)
    ]


def strength(evidence: Evidence) -> int:
    return list(Evidence).index(evidence)


def _grounds(copy: Copy) -> Evidence | None:
    known = copy.situation
    if known.delivery is Delivery.FAILED:
        # A backup cannot show whether somebody has resent it since.
        sure = Delivery.FAILED in copy.recipients.values() and not known.restored
        return Evidence.FAILED if sure else Evidence.MANUAL_CHECK
    return _OF_FINDING.get(known.finding) if known.finding else None
