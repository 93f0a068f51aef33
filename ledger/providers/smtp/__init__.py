"""Any SMTP relay."""

from ledger.providers.smtp.adapter import SmtpProvider

__all__ = ["SmtpProvider"]
