"""`worker`, which has no use for the web application, and so does not load it."""

import click

from dashboard.cli.processes import run
from dashboard.cli.starting import prepare, settings_that_can_send
from jobs.scheduler import Scheduler


@click.command()
def worker() -> None:
    """Send mail and do the background duties. Any number of workers can share a ledger."""
    settings = settings_that_can_send()
    prepare(settings, url=None)
    run(settings, {}, web_processes=0, beside=Scheduler, command="worker")
