"""HTTP/1.1 on loopback, with the freedom to drop or hold a connection."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from email.utils import formatdate
from http.client import responses
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from simulator.messages import Reply, Request, Silence

HOST = "127.0.0.1"


class Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 256

    def __init__(
        self, port: int, answer: Callable[[Request], Reply | Silence], now: Callable[[], datetime]
    ) -> None:
        self.answer = answer
        self.now = now
        self.stopped = threading.Event()
        self._connections: set[socket.socket] = set()
        super().__init__((HOST, port), Handler)
        self.port = self.server_address[1]
        self._acceptor = threading.Thread(target=self._accept, name="simulator", daemon=True)
        self._acceptor.start()

    def stop(self) -> None:
        self.stopped.set()
        # One last connection wakes the acceptor at once, where `shutdown` would wait for a poll.
        socket.create_connection((HOST, self.port)).close()
        self._acceptor.join()
        self.server_close()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        while not self.stopped.is_set():
            self.handle_request()

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the simulator keeps its own record of requests."""

    def exchange(self) -> None:
        answer = self._answer()
        if isinstance(answer, Reply):
            self.wfile.write(_encode(answer, self.server.now()))
            return
        self.close_connection = True
        while answer is Silence.HANG and self.connection.recv(4096):
            pass

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = exchange

    def _answer(self) -> Reply | Silence:
        headers = {name.lower(): value for name, value in self.headers.items()}
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            self.close_connection = True
            return Reply.error(411, "validation_error", "The simulator needs a Content-Length.")
        body = self.rfile.read(int(length))
        if len(body) < int(length):
            return Silence.DROP
        path, _, query = self.path.partition("?")
        return self.server.answer(
            Request(self.command, path, dict(parse_qsl(query)), headers, body, self.server.now())
        )


def _encode(reply: Reply, now: datetime) -> bytes:
    lines = [
        f"HTTP/1.1 {reply.status} {responses.get(reply.status, '')}",
        f"date: {formatdate(now.timestamp(), usegmt=True)}",
        f"content-type: {reply.content_type}",
        f"content-length: {len(reply.body)}",
        *(f"{name}: {value}" for name, value in reply.headers),
    ]
    return "\r\n".join([*lines, "", ""]).encode("latin-1") + reply.body
