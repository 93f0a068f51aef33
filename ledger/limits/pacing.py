"""The request rate: one budget of evenly spaced slots, for all workers, sends and reads alike."""

from datetime import datetime, timedelta

from ledger.core import Ledger, Transaction
from ledger.model import Account
from ledger.providers.interface import ReadError

# A little under the limit, so that jitter on the way does not squeeze in one request too many.
PACE = 0.97
# Slots are handed out this far ahead, so that the time a claim takes does not disturb the pace.
LOOKAHEAD = timedelta(milliseconds=250)
SLOTS_PER_READ_WHILE_SENDING = 20
READ_PATIENCE = timedelta(seconds=15)


def rate_limit(tx: Transaction, provider: str) -> float:
    return tx.account(provider).rate_limit or tx.provider(provider).abilities.rate_limit


def send_slot(tx: Transaction, provider: str) -> datetime | None:
    """When the next send could leave, if that is soon."""
    slot = _next_slot(tx, provider)
    return slot if slot <= tx.now + LOOKAHEAD else None


def take_send_slot(tx: Transaction, provider: str) -> datetime:
    slot = tx.account(provider).last_send_at = _next_slot(tx, provider)
    return slot


def wait_for_read_slot(ledger: Ledger, provider: str) -> Account:
    """Returns when the read may leave, with the account as it then stood."""
    give_up_at = ledger.clock.now() + READ_PATIENCE
    while True:
        with ledger.write() as tx:
            account = tx.account(provider)
            turn = _reads_turn(tx, provider)
            if taken := turn <= tx.now:
                turn = account.last_read_at = _next_slot(tx, provider)
        if not taken and turn > give_up_at:
            raise ReadError("The rate limit leaves no room for a read.", retry_after=turn - tx.now)
        ledger.clock.sleep_until(turn)
        if taken:
            return account


def _reads_turn(tx: Transaction, provider: str) -> datetime:
    account, gap = tx.account(provider), _gap(tx, provider)
    turn = account.throttled_until or tx.now
    last_send_at, last_read_at = _last_slots(tx, provider)
    if last_send_at and last_read_at:  # once sending stops, a read need not wait for its share
        share = last_read_at + gap * SLOTS_PER_READ_WHILE_SENDING
        turn = max(turn, min(share, last_send_at + gap))
    return turn


def _next_slot(tx: Transaction, provider: str) -> datetime:
    after_others = [slot + _gap(tx, provider) for slot in _last_slots(tx, provider) if slot]
    return max(tx.now, tx.account(provider).throttled_until or tx.now, *after_others)


def _last_slots(tx: Transaction, provider: str) -> list[datetime | None]:
    """Of sends and of reads. One that is far ahead was taken before the clock was set back."""
    account, horizon = tx.account(provider), tx.now + READ_PATIENCE + _gap(tx, provider) * 2
    slots = (account.last_send_at, account.last_read_at)
    return [slot if slot and slot < horizon else None for slot in slots]


def _gap(tx: Transaction, provider: str) -> timedelta:
    return timedelta(seconds=1 / (rate_limit(tx, provider) * PACE))
