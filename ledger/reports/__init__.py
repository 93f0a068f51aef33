"""Read-only views of the ledger, for pages, exports and metrics."""
