"""Reads what people type or paste, for the pages and the operator API alike."""
