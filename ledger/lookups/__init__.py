"""Facts from the provider's own records: lookups, read-back and webhooks."""
