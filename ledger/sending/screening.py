"""Keeps mail from suppressed addresses, wherever the provider in use would not."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select

from ledger.core import Transaction
from ledger.evidence.blind import split_if_all_blind
from ledger.evidence.withholding import withhold
from ledger.formats.addresses import search_key
from ledger.model import Listing, Operation, Recipient, Suppression
from ledger.operations import routine
from ledger.providers.interface import Delivery
from ledger.providers.suppressions import Origin
from ledger.suppressions.entries import suppression_id

_MAIL = (
    select(*routine.OPERATION.columns, Recipient.address)
    .select_from(Operation)
    .outerjoin(
        Recipient,
        (Recipient.operation_seq == Operation.seq)
        & (Operation.recipient_count > 1)
        & Recipient.delivery.is_distinct_from(Delivery.SUPPRESSED),
    )
    .where(Operation.seq.in_(bindparam("seqs")))
)
_SUPPRESSED = (
    select(Suppression.id, Suppression.origin, Listing.provider, Listing.credential)
    .outerjoin(Listing, (Listing.suppression_id == Suppression.id) & Listing.listed)
    .where(Suppression.id.in_(bindparam("ids")), Suppression.lifted_at.is_(None))
)


class Screen:
    """The mail of one turn. Its recipients come with it, so the list adds a single read."""

    def __init__(self, tx: Transaction, going_by: Mapping[int, str]) -> None:
        """Each email comes with the provider that is to send it."""
        self._tx = tx
        self.ops: dict[int, Operation] = {}
        self._recipients: defaultdict[int, set[str]] = defaultdict(set)
        for row in tx.tuples(_MAIL, seqs=list(going_by)):
            op = routine.OPERATION(row)
            self.ops[op.seq] = op
            if not op.in_doubt:
                self._recipients[op.seq].add(row[-1] or search_key(op.first_recipient))
        self._origins: dict[str, Origin] = {}
        self._enforced: set[tuple[str, str | None, str | None]] = set()
        self._read_the_list(set().union(*self._recipients.values()))
        if not self._origins and all(
            routine.is_routine(op, attempts=0) and op.provider == going_by[seq]
            for seq, op in self.ops.items()
        ):
            tx.watch(self.ops.values())
        else:
            self.ops = {op.seq: op for op in tx.operations(going_by)}

    def _read_the_list(self, addresses: set[str]) -> None:
        by_id = {suppression_id(self._tx, address): address for address in addresses}
        found = self._tx.tuples(_SUPPRESSED, ids=list(by_id)) if by_id else ()
        for id, origin, provider, credential in found:
            self._origins[by_id[id]] = origin
            self._enforced.add((by_id[id], provider, credential))

    def passes(self, op: Operation, provider: str) -> bool:
        """Withholds it from whom it must not reach that way. Returns whether anybody is left."""
        account, recipients = (provider, self._tx.provider(provider).credential), self._recipients
        barred = {
            address: self._origins[address]
            for address in recipients[op.seq] & self._origins.keys()
            if (address, *account) not in self._enforced
        }
        if barred:
            recipients[op.seq] -= barred.keys()
            withhold(self._tx, op, barred, others=bool(recipients[op.seq]))
        recipients[op.seq] = split_if_all_blind(self._tx, op, recipients[op.seq])
        return bool(recipients[op.seq])

    @property
    def only_to(self) -> Mapping[int, Collection[str]]:
        """Those who are left, for each email that has lost a recipient now or earlier."""
        return {seq: self._recipients[seq] for seq, op in self.ops.items() if op.withheld}
