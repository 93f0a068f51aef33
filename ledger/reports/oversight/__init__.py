"""The records that managers and admins review."""
