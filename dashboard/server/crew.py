"""Threads that work for an event loop.

An executor would do, but its locks, its two futures and its waking of the loop for each result
take a tenth of a web process's time.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class Crew:
    """For use on the event loop. Its threads start as they are needed, and end with the process."""

    def __init__(self, most: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._most, self._threads, self._unfinished = most, 0, 0
        self._to_do: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._done: deque[tuple[asyncio.Future[Any], Any, BaseException | None]] = deque()
        self._loop_is_told = False

    def run(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        if self._threads <= self._unfinished and self._threads < self._most:
            threading.Thread(target=self._keep_working, daemon=True).start()
            self._threads += 1
        future = self._loop.create_future()
        self._unfinished += 1
        self._to_do.put((future, work))
        return future

    def _keep_working(self) -> None:
        while True:
            self._do(*self._to_do.get())  # so that an idle thread holds on to no request

    def _do(self, future: asyncio.Future[Any], work: Callable[[], Any]) -> None:
        try:
            self._done.append((future, None if future.cancelled() else work(), None))
        except BaseException as error:
            self._done.append((future, None, error))
            del future  # or a cycle through the traceback would keep a large request in memory
        if not self._loop_is_told:
            self._loop_is_told = True
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._hand_over)

    def _hand_over(self) -> None:
        self._loop_is_told = False  # first, so that no result can be left behind
        while self._done:
            future, result, error = self._done.popleft()
            self._unfinished -= 1
            if future.cancelled():
                continue
            if isinstance(error, StopIteration):  # which a future refuses
                future.set_exception(RuntimeError(error))
            elif error:
                future.set_exception(error)
            else:
                future.set_result(result)
