"""The request rate: one budget of evenly spaced slots, for all workers, sends and reads alike."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from ledger.core import Ledger, Transaction
from ledger.providers.interface import Reader, ReadError

# A little under the limit, so that jitter on the way does not squeeze in one request too many.
PACE = 0.97
# Slots are handed out this far ahead, so that the time a claim takes does not disturb the pace.
LOOKAHEAD = timedelta(milliseconds=250)
SLOTS_PER_READ_WHILE_SENDING = 20
READ_PATIENCE = timedelta(seconds=15)

T = TypeVar("T")


def rate_limit(tx: Transaction, provider: str) -> float:
    return tx.account(provider).rate_limit or tx.provider(provider).abilities.rate_limit


def send_slot(tx: Transaction, provider: str) -> datetime | None:
    """When the next send could leave, if that is soon."""
    slot = _next_slot(tx, provider)
    return slot if slot <= tx.now + LOOKAHEAD else None


def take_send_slot(tx: Transaction, provider: str) -> datetime:
    slot = tx.account(provider).last_send_at = _next_slot(tx, provider)
    return slot


def paced_read(ledger: Ledger, provider: str, ask: Callable[[Reader], T]) -> T:
    """Make one read request within the budget. Raises ReadError, which never holds sending."""
    reader = ledger.provider(provider).reader
    if reader is None:
        raise ReadError(f"{ledger.provider(provider).title} offers no lookup.", lasting=True)
    earlier_error = _wait_for_read_slot(ledger, provider)
    try:
        answer = ask(reader)
    except ReadError as error:
        if error.retry_after is None:
            _note_read_error(ledger, provider, str(error))
        raise
    if earlier_error:
        _note_read_error(ledger, provider, None)
    return answer


def _wait_for_read_slot(ledger: Ledger, provider: str) -> str | None:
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
            return account.read_error


def _reads_turn(tx: Transaction, provider: str) -> datetime:
    account, gap = tx.account(provider), _gap(tx, provider)
    turn = account.throttled_until or tx.now
    sending = account.last_send_at and account.last_send_at + gap > tx.now
    if sending and account.last_read_at:
        assert account.last_send_at
        share = account.last_read_at + gap * SLOTS_PER_READ_WHILE_SENDING
        turn = max(turn, min(share, account.last_send_at + gap))
    return turn


def _note_read_error(ledger: Ledger, provider: str, error: str | None) -> None:
    with ledger.write() as tx:
        tx.account(provider).read_error = error


def _next_slot(tx: Transaction, provider: str) -> datetime:
    account, gap = tx.account(provider), _gap(tx, provider)
    after_others = [slot + gap for slot in (account.last_send_at, account.last_read_at) if slot]
    return max(tx.now, account.throttled_until or tx.now, *after_others)


def _gap(tx: Transaction, provider: str) -> timedelta:
    return timedelta(seconds=1 / (rate_limit(tx, provider) * PACE))
