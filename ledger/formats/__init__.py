"""Addresses, times, subjects and JSON: how each is read and written."""
