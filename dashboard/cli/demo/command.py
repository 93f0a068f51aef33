"""Plays the history, then serves it on the real clock."""

import logging
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from dashboard.app import create_app
from dashboard.cli.demo import company, monitoring
from dashboard.cli.demo.history import play_history
from dashboard.cli.demo.live import Live
from dashboard.cli.demo.mail import Author
from dashboard.cli.demo.outside import Outside
from dashboard.cli.demo.relay import Relay
from dashboard.cli.demo.routine import WEEK
from dashboard.cli.demo.stage import Stage
from dashboard.cli.demo.welcome import WELCOME
from dashboard.cli.processes import run
from dashboard.server.gateway import serving_http
from dashboard.server.sockets import listen, url_of
from dashboard.smtp.server import serving_smtp
from jobs.scheduler import Scheduler
from ledger.clock import ManualClock, WallClock
from ledger.core import Ledger
from ledger.settings import Settings
from simulator import Simulator

SEED = 1
REQUESTS_A_SECOND = 5  # low enough for a small company's bursts to travel as batches


@click.command()
@click.option("--port", default=8025, show_default=True, type=click.IntRange(0, 65535), metavar="N")
def demo(port: int) -> None:
    """Run everything against a simulated Resend, with a week of mail to look at.

    It needs no account, reads none of your settings, and deletes its data when it stops.
    """
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, lambda _number, _frame: sys.exit())
    logging.disable(logging.WARNING)  # its troubles are staged, so only real errors are shown
    listener, smtp = listen("127.0.0.1", port), listen("127.0.0.1", 0)
    with TemporaryDirectory(prefix="sendledger-demo-") as folder:
        acme = Demo(url_of(listener), smtp_port=smtp.getsockname()[1], present=datetime.now(UTC))
        settings = acme.rehearse(Path(folder))
        http = partial(serving_http, listener, partial(create_app, demo=True))
        listeners = {listener: http, smtp: partial(serving_smtp, smtp)}
        run(settings, listeners, web_processes=1, beside=acme.going_on)


class Demo:
    """Acme and its surroundings. `rehearse` stops its servers, since serving begins by forking."""

    def __init__(self, url: str, *, smtp_port: int, present: datetime) -> None:
        self._url = url
        self._smtp_port = smtp_port
        self._present = present
        self._clock = ManualClock(present - WEEK)
        self._resend = Simulator(now=self._clock.now, rate_limit=REQUESTS_A_SECOND)
        self._relay = Relay(self._resend)
        self._outside = Outside(self._resend, self._relay)
        self._write = Author(Random(SEED))
        self._keys: dict[str, str] = {}

    def rehearse(self, folder: Path) -> Settings:
        """Fill a ledger in this folder with the history, and return its settings."""
        with self._resend, self._relay.serving(), self._outside.serving():
            settings = company.settings_for(
                self._resend,
                relay=self._relay.settings(folder),
                folder=folder,
                url=self._url,
                smtp_port=self._smtp_port,
                notice_url=f"{self._outside.url}/chat",
                founded=self._clock.now(),
            )
            with Ledger(settings, clock=self._clock, random=Random(SEED)) as ledger:
                self._keys = company.set_up(ledger, self._resend)
                play_history(Stage(ledger, self._resend, self._clock, self._write, self._present))
        return settings

    @contextmanager
    def going_on(self, ledger: Ledger) -> Iterator[None]:
        # A signature holds the time, so only now can webhooks take over from read-back.
        self._resend.now = WallClock().now
        self._resend.webhook_url = ledger.settings.link("/webhooks/resend")
        with (
            self._resend,
            self._relay.serving(),
            self._outside.serving(),
            Scheduler(ledger),
            Live(ledger, self._resend, self._write, self._keys).running(),
        ):
            monitoring.report_in(self._smtp_port, self._keys[monitoring.APP], ledger.clock.now())
            click.echo(
                WELCOME.format(
                    url=self._url,
                    smtp_port=self._smtp_port,
                    key=self._keys["shop"],
                    outside=self._outside.url,
                    python=shlex.quote(sys.executable),
                )
            )
            yield
