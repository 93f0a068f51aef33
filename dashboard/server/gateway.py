"""HTTP: aiohttp talks to the client, and Flask gets a thread once the request is all there."""

import asyncio
import io
import itertools
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import IO
from wsgiref.types import WSGIApplication

import structlog
from aiohttp import web
from aiohttp.http import HttpProcessingError
from flask import request as flask_request

from dashboard.problems import ProblemError
from dashboard.server import bodies
from dashboard.server.budget import SMALL_BYTES, NoRoomError
from dashboard.server.process import Result, WebProcess
from dashboard.server.sockets import BACKLOG
from dashboard.server.wsgi import Answer, environ_of
from ledger.core import Ledger

# Longer than any SDK or load balancer keeps an idle connection, so that the client is the one to
# close it. Otherwise a send can meet a connection that is closing, and fail.
KEEP_ALIVE_SECONDS = 120
STALLED_READER_SECONDS = 60
STOP_SECONDS = 30
UPLOAD_STOP_SECONDS = 5  # the port is closed meanwhile, and an upload that is cut off loses nothing
# A pool of connections that opens at once lands on one process, and would stay there. So every so
# many replies one is asked to reconnect, and whichever process is least busy accepts it.
REBALANCE_EVERY = 50

_TOO_SLOW = (408, "request_timeout", "The body of the request took too long to arrive.")
_CUT_SHORT = (400, "validation_error", "The body of the request did not arrive whole.")
_NO_ROOM = (503, "service_unavailable", "There is no room for a large request now. Try again.")

log = structlog.get_logger()


@asynccontextmanager
async def serving_http(
    listener: socket.socket, load: Callable[[Ledger], WSGIApplication], process: WebProcess
) -> AsyncIterator[None]:
    gateway = Gateway(process, load(process.ledger))
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    server = web.Server(
        gateway.handle,
        access_log=None,  # its lines would hold search queries
        auto_decompress=False,
        keepalive_timeout=KEEP_ALIVE_SECONDS,
        read_bufsize=SMALL_BYTES // 2,
    )
    runner = web.ServerRunner(server, shutdown_timeout=1)
    await runner.setup()
    site = web.SockSite(runner, listener, backlog=BACKLOG)
    await site.start()
    try:
        yield
    finally:
        await site.stop()
        await gateway.finish()  # first, since aiohttp's own way stops reading uploads
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs an error for each request that is not HTTP, which anybody can send."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class _BodyWanted(BaseException):
    """Not an Exception, so that it passes Flask's error handlers."""

    def __init__(self) -> None:
        self.limit = flask_request.max_content_length or SMALL_BYTES


class Gateway:
    def __init__(self, process: WebProcess, app: WSGIApplication) -> None:
        self._process = process
        self._app = app
        self._in_flight = 0
        self._uploading = 0  # of those
        self._stopping = False
        self._replies = itertools.count(1)

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        self._in_flight += 1
        try:
            return await self._respond(request, await self._answer(request))
        finally:
            self._in_flight -= 1

    async def finish(self) -> None:
        self._stopping = True
        await _wait_while(lambda: self._in_flight > 0, UPLOAD_STOP_SECONDS)
        await _wait_while(lambda: self._in_flight > self._uploading, STOP_SECONDS)

    async def _answer(self, request: web.BaseRequest) -> Answer:
        try:
            if bodies.is_small(request):
                return await self._call(request, await self._upload(bodies.receive_small(request)))
            return await self._answer_large(request)
        except TimeoutError:
            problem = _TOO_SLOW
        except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
            problem = _CUT_SHORT
        except (NoRoomError, OSError):  # in memory, or on the disk
            log.warning("no_room_for_request", exc_info=True)
            problem = _NO_ROOM
        # The application words the refusal, as JSON or as a page.
        return await self._call(request, bodies.Unread(partial(ProblemError, *problem)))

    async def _answer_large(self, request: web.BaseRequest) -> Answer:
        """The application sees it first without its body, and may refuse the key or the length.

        So a view must change nothing before it reads the body.
        """
        try:
            return await self._call(request, bodies.Unread(_BodyWanted))
        except _BodyWanted as wanted:
            limit = wanted.limit
        with self._process.spool() as file:
            size = await self._upload(bodies.receive_large(request, file, limit))
            async with self._process.budget.room_for(size):
                return await self._call(request, file)

    async def _upload(self, receiving: Awaitable[Result]) -> Result:
        self._uploading += 1
        try:
            return await receiving
        finally:
            self._uploading -= 1

    def _call(
        self, request: web.BaseRequest, body: IO[bytes] | io.RawIOBase
    ) -> asyncio.Future[Answer]:
        environ = environ_of(request, body)
        return self._process.on_thread(_kind_of(request), Answer, self._app, environ)

    async def _respond(self, request: web.BaseRequest, answer: Answer) -> web.StreamResponse:
        headers = [*answer.headers, ("Server", "Sendledger")]
        response = (
            web.Response(status=answer.status, headers=headers, body=answer.first_piece)
            if answer.finished
            else web.StreamResponse(status=answer.status, headers=headers)
        )
        rebalance = not self._process.is_alone and next(self._replies) % REBALANCE_EVERY == 0
        if rebalance or self._stopping or not request.content.is_eof():
            response.force_close()
        if not answer.finished:
            await self._stream(request, response, answer)
        return response

    async def _stream(
        self, request: web.BaseRequest, response: web.StreamResponse, answer: Answer
    ) -> None:
        try:
            await response.prepare(request)
            piece = answer.first_piece
            while piece:
                async with asyncio.timeout(STALLED_READER_SECONDS):
                    await response.write(piece)
                piece = await self._process.on_thread("downloads", answer.next_piece)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()  # so that part of a file is not taken for all of it
        finally:
            await self._process.on_thread("downloads", answer.close)


async def _wait_while(busy: Callable[[], bool], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while busy():
                await asyncio.sleep(0.02)


def _kind_of(request: web.BaseRequest) -> str:
    """Writes can be held up for seconds by another process, and reads must go on meanwhile."""
    path = request.rel_url.raw_path
    if path.endswith(("/healthz", "/readyz")):
        return path.rpartition("/")[2]
    if request.method in ("GET", "HEAD"):
        return "reads"
    if "/webhooks/" in path:
        return "webhooks"
    return "intake" if "/emails" in path else "writes"
