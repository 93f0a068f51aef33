"""Resend, reached through its SDK."""

from ledger.providers.resend.adapter import ResendProvider

__all__ = ["ResendProvider"]
