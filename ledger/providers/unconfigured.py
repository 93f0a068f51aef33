"""A provider that stored mail names and the settings no longer do. Its mail is held."""

from datetime import timedelta

from ledger.providers.interface import Abilities, Outcome, Provider, Reply, Request, SignIn


class Unconfigured(Provider):
    abilities = Abilities(
        key_window=None, batch_size=1, rate_limit=1, timeout=timedelta(seconds=1), price=0
    )
    credential = ""

    def __init__(self, name: str) -> None:
        self.title = name.upper()
        self._name = name

    def send(self, request: Request) -> Reply:
        return Reply(outcome=Outcome.CREDENTIALS, error="not_configured")

    def sign_in(self) -> SignIn:
        return SignIn("It has no settings.", fix=f"Restore the [{self._name}] section.")
