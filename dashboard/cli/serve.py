"""`serve`, and its two halves."""

from collections.abc import Callable

import click

from dashboard.cli.processes import run_web, run_worker, working
from dashboard.cli.webserver import listen, url_of
from ledger.access.users import list_users
from ledger.checkup.start import require_credentials, require_settings_file
from ledger.core import Ledger
from ledger.settings import Settings, load_settings


def _address_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 admits other machines."
    )
    port = click.option(
        "--port", default=8025, show_default=True, type=click.IntRange(0, 65535), metavar="N"
    )
    return host(port(command))


@click.command()
@_address_options
def serve(host: str, port: int) -> None:
    """Run the API, the dashboard and a worker, after migrating the storage if need be.

    SIGTERM or Ctrl-C stops it once the requests in flight have finished.
    """
    settings = _settings_that_can_send()
    listener = listen(host, port)
    _prepare(settings, url_of(listener))
    run_web(settings, listener, beside=working)


@click.command()
@_address_options
def web(host: str, port: int) -> None:
    """Run the API and the dashboard alone. Mail waits for a `sendledger worker`."""
    settings = _settings_that_can_send()
    listener = listen(host, port)
    _prepare(settings, url_of(listener))
    run_web(settings, listener)


@click.command()
def worker() -> None:
    """Send mail and do the background duties. Any number of workers can share a ledger."""
    settings = _settings_that_can_send()
    _prepare(settings, url=None)
    run_worker(settings)


def _settings_that_can_send() -> Settings:
    settings = load_settings()
    require_credentials(settings)
    return settings


def _prepare(settings: Settings, url: str | None) -> None:
    """Migrate, and say what is about to run."""
    with Ledger(settings) as ledger, ledger.write() as tx:
        require_settings_file(tx)
        click.echo(f"Settings: {settings.source or 'no file, so the defaults and the environment'}")
        click.echo(f"Data: {ledger.database.location}")
        anyone_can_sign_in = any(not user.disabled_at for user in list_users(tx))
    for cap in settings.cap:
        click.echo(f"Cap:  {cap.format(cap.limit)}, the {cap.title}")
    if url and not anyone_can_sign_in:
        click.echo("Nobody can sign in yet. Add a user: sendledger user add NAME --role admin")
    click.echo(f"URL:  {url}" if url else "The worker is running.")
