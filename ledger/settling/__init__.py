"""Ending doubt with evidence: receipts, webhooks, read-back and lookups."""
