"""One web process: an event loop, and what its listeners share."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from tempfile import TemporaryFile
from typing import IO, TypeVar, TypeVarTuple

from dashboard.server.budget import MemoryBudget
from dashboard.server.crew import Crew
from ledger.core import Ledger

THREADS_FOR_EACH_KIND = 16

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class WebProcess:
    def __init__(self, ledger: Ledger, *, is_alone: bool = True) -> None:
        self.ledger = ledger
        self.is_alone = is_alone  # or others accept from the same sockets
        self.budget = MemoryBudget()
        self._crews: defaultdict[str, Crew] = defaultdict(lambda: Crew(THREADS_FOR_EACH_KIND))

    def on_thread(
        self, kind: str, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        """Each kind of work has threads of its own, so that a flood of one delays no other."""
        return self._crews[kind].run(partial(work, *arguments))

    def spool(self) -> IO[bytes]:
        """A file with no name, in which a large request waits for its turn in memory."""
        folder = self.ledger.settings.data_dir  # rather than /tmp, which is often memory
        return TemporaryFile(dir=folder if os.access(folder, os.W_OK) else None)


# Accepts connections while it is entered, and finishes its requests in flight on the way out.
Listener = Callable[[WebProcess], AbstractAsyncContextManager[object]]
