"""The providers that the settings describe, by the name that a policy gives them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from ledger.providers.interface import Abilities, Outcome, Provider, Reply, Request
from ledger.providers.resend import ResendProvider
from ledger.providers.smtp import SmtpProvider
from ledger.settings import Settings


def configured_providers(settings: Settings) -> dict[str, Provider]:
    resend, smtp = settings.resend, settings.smtp
    providers: dict[str, Provider] = {
        "resend": ResendProvider(
            api_key=settings.secret("RESEND_API_KEY"),
            url=resend.url,
            timeout=resend.timeout,
            key_window=resend.key_window,
            lookup_settle=resend.lookup_settle,
            price=resend.price,
        )
    }
    if smtp:
        providers["smtp"] = SmtpProvider(
            host=smtp.host,
            port=smtp.port,
            security=smtp.security,
            username=smtp.username,
            password=settings.secret("SMTP_PASSWORD"),
            ca_file=smtp.ca_file,
            timeout=smtp.timeout,
            rate_limit=smtp.rate_limit,
            price=smtp.price,
        )
    return providers


class Unconfigured:
    """A provider that stored mail names and the settings no longer do. Its mail is held."""

    abilities = Abilities(
        key_window=None, batch_size=1, rate_limit=1, timeout=timedelta(seconds=1), price=0
    )
    credential = ""
    test_email = None
    reader = None

    def __init__(self, name: str) -> None:
        self.title = name.upper()

    def check(self, email: Mapping[str, Any]) -> None:
        pass

    def send(self, request: Request) -> Reply:
        return Reply(outcome=Outcome.CREDENTIALS, error="not_configured")

    def search_hint(self, operation_id: str) -> str:
        return f"Search its records for {operation_id}."

    def close(self) -> None:
        pass
