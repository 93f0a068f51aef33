"""Searches the provider for unknowns that cannot be replayed."""

from ledger.core import Ledger
from ledger.settling.lookups import advance_lookup


def look_up(ledger: Ledger) -> bool:
    advanced = [advance_lookup(ledger, provider) for provider in ledger.providers]
    return any(advanced)
