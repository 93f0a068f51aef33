"""Measures the product with real processes and durable commits. Run by `make bench`, not by CI."""
