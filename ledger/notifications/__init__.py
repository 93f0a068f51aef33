"""What the ledger tells others over HTTP: notices for people, and events for apps."""
