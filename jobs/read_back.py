"""Confirms receipts at the provider, and learns what became of the mail."""

from ledger.core import Ledger
from ledger.lookups.read_back import read_back_once


def read_back(ledger: Ledger) -> bool:
    readable = [name for name, provider in ledger.providers.items() if provider.reader]
    advanced = [read_back_once(ledger, provider) for provider in readable]
    return any(advanced)
