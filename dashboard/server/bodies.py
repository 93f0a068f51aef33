"""Receives a request's body on the event loop, where a slow client costs no thread."""

import asyncio
import io
from collections.abc import Callable
from typing import IO, NoReturn

from aiohttp import HttpVersion11
from aiohttp.web import BaseRequest

from dashboard.server.budget import SMALL_BYTES

# For the whole body, however steadily it drips.
SMALL_BODY_SECONDS = 30
LARGE_BODY_SECONDS = 300


class Unread(io.RawIOBase):
    """Stands in for a body that is not there, and raises in whoever tries to read it."""

    def __init__(self, error: Callable[[], BaseException]) -> None:
        self._error = error

    def readinto(self, _buffer: object) -> NoReturn:
        raise self._error()


def is_small(request: BaseRequest) -> bool:
    declared = request.content_length
    return not request.body_exists if declared is None else declared <= SMALL_BYTES


async def receive_small(request: BaseRequest) -> IO[bytes]:
    if request.content.is_eof():  # as most are, having come with their headers
        return io.BytesIO(request.content.read_nowait())
    body = io.BytesIO()
    await _receive(request, body, SMALL_BYTES, SMALL_BODY_SECONDS)
    return body


async def receive_large(request: BaseRequest, file: IO[bytes], limit: int) -> int:
    """Returns its size. It stops once past the limit, which the application then finds."""
    return await _receive(request, file, limit, LARGE_BODY_SECONDS)


async def _receive(request: BaseRequest, into: IO[bytes], limit: int, seconds: float) -> int:
    expects = request.headers.get("Expect", "").lower() == "100-continue"
    if expects and request.version == HttpVersion11 and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    size = 0
    async with asyncio.timeout(seconds):
        while size <= limit and (chunk := await request.content.readany()):
            size += into.write(chunk)
    into.seek(0)
    return size
