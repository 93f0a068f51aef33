"""Calls a WSGI application for an aiohttp request."""

import io
import sys
from collections.abc import Iterable
from contextvars import Context
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp.web import BaseRequest

_PIECE_BYTES = 64 * 1024
_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE", "HTTP_CONTENT_LENGTH": "CONTENT_LENGTH"}


def environ_of(request: BaseRequest, body: IO[bytes] | io.RawIOBase) -> WSGIEnvironment:
    host, port = request.get_extra_info("sockname", ("", 0))[:2]
    path, _, query = request.rel_url.raw_path_qs.encode(errors="surrogateescape").partition(b"?")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query.decode("latin-1"),
        "REMOTE_ADDR": request.remote,
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/{}.{}".format(*request.version),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": body,
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw in request.raw_headers:
        if b"_" not in name:  # or X_Forwarded_For could pass for the proxy's X-Forwarded-For
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            key, value = _UNPREFIXED.get(key, key), raw.decode("latin-1").strip(" \t")
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


class Answer:
    """What the application answers, a piece at a time. Every call runs the application's code,
    so make it on a thread. It need not be the same thread each time."""

    status: int
    headers: list[tuple[str, str]]

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._context = Context()  # Flask keeps a streamed response's request in it
        self._body: Iterable[bytes] = self._context.run(app, environ, self._start)
        self._chunks = iter(self._body)
        self.finished = False
        self.first_piece = self.next_piece()

    def next_piece(self) -> bytes:
        piece = b""
        try:
            while len(piece) < _PIECE_BYTES:
                piece += self._context.run(next, self._chunks)
        except StopIteration:
            self.close()
        except BaseException:
            self.close()
            raise
        return piece

    def close(self) -> None:
        if not self.finished:
            self.finished = True
            if close := getattr(self._body, "close", None):
                self._context.run(close)

    def _start(self, status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        self.status, self.headers = int(status[:3]), headers
