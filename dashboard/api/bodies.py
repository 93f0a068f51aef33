"""Reads a request's body no further than its limit."""

from collections.abc import Iterator

from flask import request

from ledger.intake.body import TooLargeError

_CHUNK_BYTES = 256 * 1024


def body_chunks(limit: int) -> Iterator[bytes]:
    """Flask's own reader would cut a body of undeclared length at the limit, and not say so."""
    request.max_content_length = limit + 1
    too_large = TooLargeError(f"The body of this request can be at most {limit:,} bytes.")
    if (request.content_length or 0) > limit:
        raise too_large
    size = 0
    while chunk := request.stream.read(min(_CHUNK_BYTES, request.content_length or _CHUNK_BYTES)):
        size += len(chunk)
        if size > limit:
            raise too_large
        yield chunk
