"""Decides whether a submission is new, a repeat, a correction or a conflict, and stores it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from sqlalchemy import Text, bindparam, select, union_all

from ledger.access.keys import RevokedKeyError, revoked_prefixes
from ledger.core import Transaction
from ledger.errors import ConflictError, InvalidError, LedgerError
from ledger.evidence.moves import begin, withdraw
from ledger.formats.addresses import search_key
from ledger.formats.masking import mask_subject
from ledger.intake.repeats import id_of, recognise
from ledger.intake.schedule import due_time
from ledger.intake.submissions import Submission, renamed
from ledger.model import Content, Headcount, KeyReuse, Operation, Recipient, RetiredIdentity
from ledger.model.states import Ban, Next, Reason, State

LONGEST_LISTED_SUBJECT = 300
MOST_CATEGORIES = 200

# Intake is the hottest path, and building a statement costs more than running it.
_IDS = bindparam("ids", type_=Text, expanding=True)
_SEEN_BEFORE = union_all(
    select(Operation.id).where(Operation.id.in_(_IDS)),
    select(RetiredIdentity.id).where(RetiredIdentity.id.in_(_IDS)),
)
_CATEGORIES = select(Headcount.category).distinct()
_LINEAGE = select(Operation).where(Operation.lineage == bindparam("lineage"))


def admit(tx: Transaction, submissions: Sequence[Submission]) -> list[str | LedgerError]:
    """Each submission's operation id, or why it was refused. A refused one changes nothing."""
    for installation in {submission.installation for submission in submissions}:
        tx.ledger.confirm_installation(tx, installation)
    admission = _Admission(tx, submissions)
    results: list[str | LedgerError] = []
    revoked = revoked_prefixes(tx)
    for submission in submissions:
        try:
            if submission.caller.key_prefix in revoked:
                raise RevokedKeyError("API key is invalid. It has been revoked.")
            results.append(admission.consider(submission))
        except (ConflictError, InvalidError, RevokedKeyError) as refusal:
            results.append(refusal)
    admission.store()
    return results


class _Admission:
    """Reads and writes for all the submissions at once."""

    def __init__(self, tx: Transaction, submissions: Sequence[Submission]) -> None:
        self._tx = tx
        self._known: dict[str, Operation | RetiredIdentity] = {}
        self._unstored: list[tuple[Operation, Submission]] = []
        ids = [s.identity.id for s in submissions if not s.identity.keyless]
        if ids := ids and list(tx.connection.scalars(_SEEN_BEFORE, {"ids": ids})):
            retired = select(RetiredIdentity).where(RetiredIdentity.id.in_(ids))
            stored = select(Operation).where(Operation.id.in_(ids))
            self._known |= {identity.id: identity for identity in tx.session.scalars(retired)}
            self._known |= {op.id: op for op in tx.session.scalars(stored)}

    def consider(self, submission: Submission) -> str:
        """Returns the id of its operation."""
        reuse = None
        if first := self._known.get(submission.identity.id):
            self.store()
            found = recognise(self._tx, first, submission)
            if not isinstance(found, KeyReuse):
                return found.id
            reuse, submission = found, renamed(submission, id_of(found))
        op = _new_operation(self._tx, submission, self._filed_under(submission.category))
        for earlier in self._superseded_by(op):
            withdraw(self._tx, earlier, Ban.CORRECTED, actor=submission.caller.name)
        if reuse:
            self._tx.session.merge(reuse)
        self._known[op.id] = op
        self._unstored.append((op, submission))
        return op.id

    def store(self) -> None:
        tx, new, self._unstored = self._tx, self._unstored, []
        if not new:
            return
        tx.session.add_all(op for op, _ in new)
        tx.session.flush()
        contents = [
            {"operation_seq": op.seq, "outline": submission.email.content, "body": submission.body}
            for op, submission in new
        ]
        recipients = [
            {"operation_seq": op.seq, "address": address, "domain": address.rpartition("@")[2]}
            for op, submission in new
            for address in {search_key(r.address) for r in submission.email.recipients}
        ]
        tx.insert(Content, contents)
        tx.insert(Recipient, recipients)
        for op, submission in new:
            unknown = submission.email.unknown_fields
            facts = {"unknown_fields": unknown} if unknown else None
            begin(tx, op, actor=submission.caller.name, facts=facts)
            tx.totals.note("received", op)
            if op.keyless:
                tx.totals.note("keyless", op)

    def _filed_under(self, category: str) -> str:
        """Each category is a lane and a set of totals, so a tag such as `order-123` is bounded."""
        settings = self._tx.settings
        if category in settings.policy or any(cap.category == category for cap in settings.cap):
            return category
        if len(self._categories) < MOST_CATEGORIES:
            self._categories.add(category)
        return category if category in self._categories else "default"

    @cached_property
    def _categories(self) -> set[str]:
        return set(self._tx.connection.scalars(_CATEGORIES))

    def _superseded_by(self, op: Operation) -> list[Operation]:
        earlier: list[Operation] = []
        if op.lineage:
            if any(other.lineage == op.lineage for other, _ in self._unstored):
                self.store()
            earlier += self._tx.session.scalars(_LINEAGE, {"lineage": op.lineage})
            if newer := [other.version for other in earlier if other.version > op.version]:
                raise ConflictError(f"Version {max(newer)} of this event has already arrived.")
        if op.follows_id:
            replaced = select(Operation).filter_by(app=op.app, trial=op.trial)
            replaced = replaced.where(
                (Operation.id == op.follows_id) | (Operation.chain_id == op.follows_id)
            )
            if not (found := self._tx.session.scalars(replaced).all()):
                raise InvalidError("Invalid `X-Sendledger-Replaces` header. No email has that id.")
            earlier += found
        return [other for other in dict.fromkeys(earlier) if other.ban is not Ban.CORRECTED]


def deadline_for(due_at: datetime, given: datetime | timedelta) -> datetime:
    deadline = given if isinstance(given, datetime) else due_at + given
    if deadline <= due_at:
        raise InvalidError("The `X-Sendledger-Deadline` would pass before the email is due.")
    return deadline


def _new_operation(tx: Transaction, submission: Submission, category: str) -> Operation:
    email, identity = submission.email, submission.identity
    policy = tx.settings.policy_for(category)
    due_at = due_time(email.scheduled_at, now=tx.now)
    deadline = deadline_for(due_at, policy.deadline if email.deadline is None else email.deadline)
    subject = mask_subject(email.subject) if policy.hides_codes else email.subject
    return Operation(
        id=identity.id,
        created_at=tx.now,
        app=submission.caller.app,
        category=category,
        trial=submission.caller.trial,
        keyless=identity.keyless,
        event=email.event,
        caller_key=submission.caller_key,
        version=email.version,
        lineage=identity.lineage,
        follows_id=email.replaces,
        content_hash=submission.content_hash,
        likeness=submission.likeness,
        sender=email.sender and search_key(email.sender.address),
        first_recipient=email.recipients[0].address,
        recipient_count=len(email.recipients),
        subject=subject[:LONGEST_LISTED_SUBJECT],
        size=submission.size,
        state=State.UNATTEMPTED,
        next=Next.AUTOMATIC,
        reason=Reason.SCHEDULED if due_at > tx.now else Reason.QUEUED,
        due_at=due_at,
        give_up_at=deadline,
        changed_at=tx.now,
        provider=policy.provider,
        scheduled_at=email.scheduled_at,
        deadline=deadline,
        deadline_is_fixed=isinstance(email.deadline, datetime),
        attempts_left=policy.max_attempts,
        batch_limit=1 if email.has_attachments else None,
    )
