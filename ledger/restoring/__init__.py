"""Bringing a ledger back from a backup, without trusting it to be up to date."""
