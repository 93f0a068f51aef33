"""What erasing a person would touch and stop, for the admin who is about to."""

from dataclasses import dataclass, field

from ledger.core import Ledger
from ledger.model import Operation
from ledger.model.states import Next
from ledger.operations.envelopes import companions_in_doubt
from ledger.privacy.person import Treatment, mail_mentioning, mail_to, mentions_of, treatment
from ledger.privacy.traces import traces
from ledger.suppressions.entries import entry_for


@dataclass(kw_only=True)
class Footprint:
    address: str
    emails: int  # to them
    mentioning: int  # other emails, in which their address appears
    records: int  # rows that hold it: notes, errors, events and the like
    suppressed: bool
    shared: int = 0  # of their emails, those with other recipients
    unsettled: int = 0
    cancelled: list[Operation] = field(default_factory=list)
    redacted: list[Operation] = field(default_factory=list)  # unsent, and still going to others
    replays_stopped: list[Operation] = field(default_factory=list)  # their batches' too


def footprint(ledger: Ledger, address: str) -> Footprint:
    mentions = mentions_of(ledger, address)
    mentioning = set(mail_mentioning(ledger, mentions))
    records = sum(1 for _ in traces(ledger, mentions))
    with ledger.read() as tx:
        theirs, entry = set(mail_to(tx, address)), entry_for(tx, address)
        held = Footprint(
            address=address,
            emails=len(theirs),
            mentioning=len(mentioning - theirs),
            records=records,
            suppressed=bool(entry and entry.in_force),
        )
        in_doubt: dict[int, Operation] = {}
        for seq in sorted(theirs | mentioning):
            op = tx.session.get_one(Operation, seq)
            held.shared += seq in theirs and op.recipient_count > 1
            held.unsettled += op.next is not Next.NONE
            if op.envelope_seq:
                in_doubt |= {other.seq: other for other in companions_in_doubt(tx, op)}
            if op.next is not Next.NONE and not (op.in_doubt or op.receipt):
                goes_on = treatment(tx, op, mentions) is Treatment.REDACT
                (held.redacted if goes_on else held.cancelled).append(op)
        held.replays_stopped = [op for op in in_doubt.values() if op.next is not Next.NONE]
    return held
