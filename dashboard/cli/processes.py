"""Runs the two halves, web and worker, until a signal stops them.

`serve` is the worker, and the web processes that it forks and watches. Each opens a ledger of its
own after the fork, since locks, pools and threads cannot cross one.
"""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from queue import SimpleQueue

import structlog

from dashboard.logs import start_logs
from dashboard.server.children import Children
from dashboard.server.process import Listener
from jobs.scheduler import Scheduler
from ledger.core import Ledger
from ledger.settings import Settings

Companion = Callable[[Settings], AbstractContextManager[object]]

_STOPS = (signal.SIGTERM, signal.SIGINT)

log = structlog.get_logger()


@contextmanager
def working(settings: Settings) -> Iterator[Ledger]:
    """The worker half, in background threads."""
    with Ledger(settings) as ledger, Scheduler(ledger):
        yield ledger


def run_web(
    settings: Settings,
    listeners: Mapping[socket.socket, Listener],
    *,
    processes: int = 1,
    beside: Companion = nullcontext,
) -> None:
    """Serve until stopped. `beside` is entered here, after the fork.

    Call it with no ledger open and no other thread running.
    """
    signals = _catch(*_STOPS, signal.SIGCHLD)
    with _supervised() as failed, ExitStack() as stack:
        children = Children(settings, list(listeners.values()), processes)
        for bound in listeners:
            bound.close()  # so that connections are refused once the children stop accepting
        try:
            stack.enter_context(beside(settings))
            while signals.get() not in _STOPS:
                if not children.all_alive:
                    log.critical("web_died")
                    failed.set()
                    break
            log.info("stopping")
        finally:
            children.stop()


def run_worker(settings: Settings) -> None:
    signals = _catch(*_STOPS)
    with _supervised(), working(settings):
        signals.get()
        log.info("stopping")


def _catch(*numbers: int) -> SimpleQueue[int]:
    caught: SimpleQueue[int] = SimpleQueue()  # unlike an Event, safe to use in a signal handler
    for number in numbers:
        signal.signal(number, lambda number, _frame: caught.put(number))
    return caught


@contextmanager
def _supervised() -> Iterator[threading.Event]:
    """A thread that dies, such as the scheduler's, stops the process and makes it fail."""
    failed = threading.Event()

    def stop_all(death: threading.ExceptHookArgs) -> None:
        log.critical("thread_died", exc_info=death.exc_value)
        failed.set()
        os.kill(os.getpid(), signal.SIGTERM)

    start_logs()
    threading.excepthook = stop_all
    log.info("started")
    try:
        yield failed
    except Exception:
        log.critical("crashed", exc_info=True)
        failed.set()
    finally:
        log.info("stopped")
        if failed.is_set():
            sys.exit(1)
