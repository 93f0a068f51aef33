"""What `serve`, `web` and `worker` check and say before they run."""

import click

from dashboard.cli.processes import defer_reloads
from ledger.access.users import anyone_can_sign_in
from ledger.checkup.start import require_credentials, require_settings_file
from ledger.core import Ledger
from ledger.settings import Settings, load_settings


def settings_that_can_send() -> Settings:
    defer_reloads()
    settings = load_settings()
    require_credentials(settings)
    return settings


def prepare(settings: Settings, url: str | None) -> None:
    """Migrate, and say what is about to run."""
    with Ledger(settings) as ledger, ledger.write() as tx:
        require_settings_file(tx, settings)
        click.echo(f"Settings: {settings.source or 'no file, so the defaults and the environment'}")
        click.echo(f"Data: {ledger.database.location}")
        needs_a_user = url and not anyone_can_sign_in(tx)
    for cap in settings.cap:
        click.echo(f"Cap:  {cap.format(cap.limit)}, the {cap.title}")
    if needs_a_user:
        click.echo("Nobody can sign in yet. Add a user: sendledger user add NAME --role admin")
    click.echo(f"URL:  {url}" if url else "The worker is running.")
