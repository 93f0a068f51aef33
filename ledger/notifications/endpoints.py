"""Where messages go."""

from dataclasses import dataclass, field

from ledger.notifications.messages import PEOPLE
from ledger.settings import Settings


@dataclass(frozen=True)
class Endpoint:
    app: str
    url: str = field(repr=False)
    secret: str | None = field(default=None, repr=False)
    concurrency: int = 1


def endpoints(settings: Settings) -> list[Endpoint]:
    found = [
        Endpoint(
            name, app.events_url, settings.secret(app.events_secret_env), app.events_concurrency
        )
        for name, app in settings.app.items()
        if app.events_url and app.events_secret_env
    ]
    if settings.notice_url:
        found.append(Endpoint(PEOPLE, settings.notice_url.get_secret_value()))
    return found
