"""Reads a request's body no further than its limit."""

from collections.abc import Iterator

from flask import request

from ledger.intake.body import TooLargeError

_CHUNK_BYTES = 256 * 1024


def body_chunks(limit: int) -> Iterator[bytes]:
    """Flask's own reader would cut a body of undeclared length at the limit, and not say so."""
    request.max_content_length = limit + 1
    declared, size = request.content_length or None, 0
    if declared and declared > limit:
        raise _too_large(limit)
    stream = request.stream
    while size != declared and (chunk := stream.read(min(_CHUNK_BYTES, declared or _CHUNK_BYTES))):
        size += len(chunk)
        if size > limit:
            raise _too_large(limit)
        yield chunk


def _too_large(limit: int) -> TooLargeError:
    return TooLargeError(f"The body of this request can be at most {limit:,} bytes.")
