"""From a due operation to its outcome: choose, claim, transmit, record."""
