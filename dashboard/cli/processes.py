"""Runs the two halves, web and worker, until a signal stops them.

`serve` is two processes: the worker, and the web process that it forks and watches. Each opens a
ledger of its own after the fork, since locks, pools and threads cannot cross one.
"""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from queue import SimpleQueue

import structlog
from flask import Flask

from dashboard.app import create_app
from dashboard.cli.webserver import WebServer
from dashboard.logs import start_logs
from jobs.scheduler import Scheduler
from ledger.core import Ledger
from ledger.settings import Settings

Companion = Callable[[Settings], AbstractContextManager[object]]

log = structlog.get_logger()


@contextmanager
def working(settings: Settings) -> Iterator[Ledger]:
    """The worker half, in background threads."""
    with Ledger(settings) as ledger, Scheduler(ledger):
        yield ledger


def run_web(
    settings: Settings,
    listener: socket.socket,
    *,
    beside: Companion = nullcontext,
    demo: bool = False,
) -> None:
    """Serve until stopped, then raise SystemExit. `beside` is entered here, after the fork.

    Call it with no ledger open and no other thread running.
    """

    def load() -> Flask:
        return create_app(Ledger(settings), demo=demo)

    with _supervised(), ExitStack() as stack:
        WebServer(listener, load, after_fork=lambda: stack.enter_context(beside(settings))).run()


def run_worker(settings: Settings) -> None:
    stops: SimpleQueue[int] = SimpleQueue()  # unlike an Event, safe to use in a signal handler
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _frame: stops.put(number))
    with _supervised(), working(settings):
        stops.get()
        log.info("stopping")


@contextmanager
def _supervised() -> Iterator[None]:
    """A thread that dies, such as the scheduler's, stops the process and makes it fail."""
    died = threading.Event()

    def stop_all(death: threading.ExceptHookArgs) -> None:
        log.critical("thread_died", exc_info=death.exc_value)
        died.set()
        os.kill(os.getpid(), signal.SIGTERM)

    start_logs()
    threading.excepthook = stop_all
    log.info("started")
    try:
        yield
    except Exception:
        log.critical("crashed", exc_info=True)
        died.set()
    finally:
        log.info("stopped")
        if died.is_set():
            sys.exit(1)
