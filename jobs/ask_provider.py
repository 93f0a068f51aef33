"""Fetches the provider's own view: its usage figure, and the domains of refused senders."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from ledger.core import Ledger, Transaction
from ledger.lookups.domains import look_up_domains
from ledger.lookups.reads import paced_read
from ledger.providers.interface import ReadError
from ledger.warnings import senders

USAGE_EVERY = timedelta(minutes=10)
DOMAINS_EVERY = timedelta(minutes=1)


def ask_provider(ledger: Ledger) -> bool:
    for name, provider in ledger.providers.items():
        if provider.reader:
            for ask in (_check_domains, _fetch_usage):
                with suppress(ReadError):  # the account keeps the cause, and pages show it
                    ask(ledger, name)
    return False


def _check_domains(ledger: Ledger, provider: str) -> None:
    with ledger.read() as tx:
        warnings = [w for w in senders.open_warnings(tx) if w.provider == provider]
    if any(_is_stale(tx, warning.domain_checked_at, DOMAINS_EVERY) for warning in warnings):
        asked_at = tx.now
        names = [warning.subject for warning in warnings]
        found = look_up_domains(partial(paced_read, ledger, provider), names)
        with ledger.write() as tx:
            senders.note_domains(tx, provider, found, asked_at=asked_at)


def _fetch_usage(ledger: Ledger, provider: str) -> None:
    with ledger.read() as tx:
        if not _is_stale(tx, tx.account(provider).usage_at, USAGE_EVERY):
            return
    usage = paced_read(ledger, provider, lambda reader: reader.usage())
    with ledger.write() as tx:
        account = tx.account(provider)
        account.usage_at = tx.now
        if usage:
            account.usage_today, account.usage_this_month = usage.today, usage.this_month
            account.usage_month_resets_at = usage.month_resets_at


def _is_stale(tx: Transaction, fetched_at: datetime | None, lifetime: timedelta) -> bool:
    return fetched_at is None or tx.now - fetched_at >= lifetime
