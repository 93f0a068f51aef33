"""Probes the held providers that neither a test email nor any due mail will."""

from ledger.core import Ledger
from ledger.sending.probes import probe_by_signing_in


def sign_in(ledger: Ledger) -> bool:
    for provider in ledger.providers:
        probe_by_signing_in(ledger, provider)
    return False
