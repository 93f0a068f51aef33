"""The rules, the storage and the provider adapters. Knows no web framework and no scheduler."""
