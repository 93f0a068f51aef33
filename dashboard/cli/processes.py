"""Runs the two halves, web and worker, and obeys signals until one stops them.

`serve` is the worker, and the web processes that it forks and watches. Each opens a ledger of its
own after the fork, since locks, pools and threads cannot cross one.
"""

import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from queue import Empty, SimpleQueue

import structlog

from dashboard.cli.reloading import reload
from dashboard.logs import start_logs
from dashboard.server.allocator import return_large_blocks
from dashboard.server.children import Children
from dashboard.server.process import Listener
from ledger.core import Ledger
from ledger.running.roster import CHECK_IN_EVERY, Presence
from ledger.settings import Settings

Companion = Callable[[Ledger], AbstractContextManager[object]]

_STOPS = (signal.SIGTERM, signal.SIGINT)

log = structlog.get_logger()


def run(
    settings: Settings,
    listeners: Mapping[socket.socket, Listener],
    *,
    web_processes: int,
    beside: Companion,
    command: str | None = None,
) -> None:
    """Run until stopped. `beside` is entered here, after the fork.

    With no `command`, as in the demo, the settings have no file behind them, and SIGHUP is a stop.
    Call it with no ledger open and no other thread running.
    """
    signals = _catch(*_STOPS, signal.SIGHUP, signal.SIGCHLD)
    return_large_blocks()
    with _supervised() as failed, ExitStack() as stack:
        children = Children(settings, list(listeners.values()), web_processes)
        for bound in listeners:
            bound.close()  # so that connections are refused once the children stop accepting
        try:
            ledger = stack.enter_context(Ledger(settings))
            presence = stack.enter_context(Presence(ledger, command)) if command else None
            gc.freeze()  # or every full collection walks all that was imported, and stalls a turn
            stack.enter_context(beside(ledger))
            if not _obey(signals, ledger, children, presence):
                log.critical("web_died")
                failed.set()
            log.info("stopping")
        finally:
            children.stop()


def defer_reloads() -> None:
    """A SIGHUP that comes while the process is starting waits for `run`, and does not kill it."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])


def _obey(
    signals: SimpleQueue[int], ledger: Ledger, children: Children, presence: Presence | None
) -> bool:
    """Returns True when asked to stop, or False when a web process has died."""
    while True:
        try:
            number = signals.get(timeout=CHECK_IN_EVERY.total_seconds())
        except Empty:
            if presence:
                presence.check_in()
            continue
        if number == signal.SIGHUP and presence:
            reload(ledger, children, presence)
        elif number != signal.SIGCHLD:
            return True
        elif not children.all_alive:
            return False


def _catch(*numbers: int) -> SimpleQueue[int]:
    caught: SimpleQueue[int] = SimpleQueue()  # unlike an Event, safe to use in a signal handler
    for number in numbers:
        signal.signal(number, lambda number, _frame: caught.put(number))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, numbers)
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
