"""`serve`, and its two halves."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

import click

from dashboard.app import create_app
from dashboard.cli.processes import Companion, defer_reloads, run
from dashboard.server.gateway import serving_http
from dashboard.server.sockets import address_of, listen, url_of
from dashboard.smtp.server import serving_smtp
from jobs.scheduler import Scheduler
from ledger.access.users import anyone_can_sign_in
from ledger.checkup.start import require_credentials, require_settings_file
from ledger.core import Ledger
from ledger.settings import Settings, load_settings

_SMTP_ENCRYPTION = {"starttls": "with STARTTLS", "tls": "with TLS", None: "for this machine only"}


def _web_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 admits other machines."
    )
    port = click.option(
        "--port", default=8025, show_default=True, type=click.IntRange(0, 65535), metavar="N"
    )
    processes = click.option(
        "--processes",
        default=1,
        show_default=True,
        type=click.IntRange(1, 64),
        metavar="N",
        help="How many web processes share the port. Each can use one core.",
    )
    return host(port(processes(command)))


@click.command()
@_web_options
def serve(host: str, port: int, processes: int) -> None:
    """Run the API, the dashboard and a worker, after migrating the storage if need be.

    SIGTERM or Ctrl-C stops it once the requests in flight have finished. SIGHUP applies the
    settings file.
    """
    _listen_and_run("serve", host, port, processes, beside=Scheduler)


@click.command()
@_web_options
def web(host: str, port: int, processes: int) -> None:
    """Run the API and the dashboard alone. Mail waits for a `sendledger worker`."""
    _listen_and_run("web", host, port, processes, beside=nullcontext)


@click.command()
def worker() -> None:
    """Send mail and do the background duties. Any number of workers can share a ledger."""
    settings = _settings_that_can_send()
    _prepare(settings, url=None)
    run(settings, {}, web_processes=0, beside=Scheduler, command="worker")


def _listen_and_run(
    command: str, host: str, port: int, processes: int, *, beside: Companion
) -> None:
    settings = _settings_that_can_send()
    http = listen(host, port)
    listeners = {http: partial(serving_http, http, create_app)}
    if intake := settings.smtp_intake:
        smtp = listen(intake.host, intake.port)
        listeners[smtp] = partial(serving_smtp, smtp)
        click.echo(f"SMTP: {address_of(smtp)}, {_SMTP_ENCRYPTION[intake.encryption]}")
    _prepare(settings, url_of(http))
    run(settings, listeners, web_processes=processes, beside=beside, command=command)


def _settings_that_can_send() -> Settings:
    defer_reloads()
    settings = load_settings()
    require_credentials(settings)
    return settings


def _prepare(settings: Settings, url: str | None) -> None:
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
