"""Gunicorn, as one threaded process that lives and dies with its parent."""

import gc
import logging
import os
import signal
import socket
import struct
import threading
from collections.abc import Callable
from typing import Any, NoReturn

import click
import structlog
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.errors import HaltServer
from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker

THREADS = 16
# Longer than any SDK or load balancer keeps an idle connection, so that the client is the one to
# close it. Otherwise a send can meet a connection that is closing, and fail.
KEEP_ALIVE_SECONDS = 120
# Gunicorn's threads wait for ever on a client that vanishes in the middle of a request.
STALL_SECONDS = 60

log = structlog.get_logger()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    except (OSError, UnicodeError):
        raise click.ClickException(
            f"Cannot listen on {host!r}: give --host a name or address alone, such as 127.0.0.1."
        ) from None
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}.") from None
    for timeout in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):  # each connection inherits them
        listener.setsockopt(socket.SOL_SOCKET, timeout, struct.pack("ll", STALL_SECONDS, 0))
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class WebServer(Arbiter):  # type: ignore[misc]
    """Forks the web process and watches it. `run` ends with SystemExit.

    A web process that dies is not replaced: by then the parent has threads and connections of
    its own, which must not cross a fork. The whole stops, for its supervisor to start again.
    """

    SIGNALS = (signal.SIGTERM, signal.SIGINT)

    def __init__(
        self, listener: socket.socket, load: Callable[[], Flask], after_fork: Callable[[], object]
    ) -> None:
        super().__init__(_Application(listener, load))
        self._after_fork = after_fork
        self._forked = False

    def handle_term(self) -> None:
        log.info("stopping")
        super().handle_term()

    def handle_int(self) -> None:
        self.handle_term()  # gunicorn's own would drop the requests in flight

    def manage_workers(self) -> None:
        if not self._forked:
            self._forked = True
            self._fork()
            self._after_fork()
        elif not self.WORKERS:
            log.critical("web_died")
            raise HaltServer("The web process died.", 1)

    def _fork(self) -> None:
        watched, held = os.pipe()  # only the parent holds it open, so it closes as the parent dies

        def watch_parent(_server: object, _worker: object) -> None:
            os.close(held)
            threading.Thread(target=_exit_when_closed, args=[watched], daemon=True).start()

        self.cfg.set("post_fork", watch_parent)
        try:
            self.spawn_worker()
        except SystemExit as ending:  # the child, which must not unwind its parent's `with` blocks
            os._exit(1 if ending.code else 0)
        os.close(watched)


def _exit_when_closed(pipe: int) -> NoReturn:
    os.read(pipe, 1)
    log.critical("parent_died")
    os._exit(1)  # at once, to free the port. Whatever was acknowledged is committed.


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, load: Callable[[], Flask]) -> None:
        self._descriptor = listener.detach()
        self._load = load
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": 1,
            "worker_class": _WebProcess,
            "threads": THREADS,
            "keepalive": KEEP_ALIVE_SECONDS,
            "timeout": 0,  # a process that was only suspended carries on
            "limit_request_line": 8190,
            "control_socket_disable": True,
            "logger_class": _Logger,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        try:
            app = self._load()
        except Exception:  # gunicorn would print its message
            log.exception("web_failed_to_start")
            raise SystemExit(1) from None
        gc.freeze()  # or every full collection walks all that was imported, and stalls a request
        return app


class _WebProcess(ThreadWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        # A terminal sends these to every process in the group. The parent decides what they mean.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def murder_pending(self) -> None:
        if not self.alive:  # a browser's spare connections would hold up the stop
            for unused in self.pending_conns:
                unused.timeout = 0
        super().murder_pending()


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """No handlers of its own, and no access log, whose lines would hold search queries."""
        self.loglevel = logging.WARNING
        self.error_log.propagate = True
        for level in ("warning", "error", "exception"):  # so that a record names its true origin
            setattr(self, level, getattr(self.error_log, level))

    def access(self, *_request: object) -> None:
        pass
