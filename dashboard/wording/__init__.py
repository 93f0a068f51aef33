"""Puts the ledger's facts into sentences, for the pages, the API and exports alike."""
