"""Lets requests that arrive together share one transaction, and so one wait for the disk."""

import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Generic, TypeVar

from ledger.errors import UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Where a caller waits for its result, or for the error. A Future costs several times as much.
_Answer = SimpleQueue[tuple[Result] | BaseException]

LINGER_SECONDS = 0.005
MOST_LINGERS = 4  # another follows only if somebody came during the last


class GroupCommit(Generic[Item, Result]):
    """The first to arrive commits for the whole group.

    A turn costs several times what one more item does. So the first lingers for as many as were
    about during the last commit, who are probably on their way back. A lone caller never waits.
    """

    def __init__(self, commit: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._commit = commit
        self._joined = threading.Condition()
        self._committing = threading.Lock()
        self._gathering: list[tuple[Item, _Answer[Result]]] = []
        self._expected = 1

    def __call__(self, item: Item) -> Result:
        """Returns once the item is committed."""
        mine: _Answer[Result] = SimpleQueue()
        with self._joined:
            self._gathering.append((item, mine))
            first = len(self._gathering) == 1
            if self._all_are_here():
                self._joined.notify()
        if first:
            self._lead()
        answer = mine.get()
        if isinstance(answer, BaseException):
            raise answer
        return answer[0]

    def _lead(self) -> None:
        with self._committing:
            with self._joined:
                self._linger()
                group, self._gathering = self._gathering, []
            self._settle(group)
            self._expected = len(group) + len(self._gathering)

    def _linger(self) -> None:
        for _ in range(MOST_LINGERS):
            here = len(self._gathering)
            self._joined.wait_for(self._all_are_here, LINGER_SECONDS)
            if len(self._gathering) == here:
                return

    def _all_are_here(self) -> bool:
        return len(self._gathering) >= self._expected

    def _settle(self, group: list[tuple[Item, _Answer[Result]]]) -> None:
        try:
            results = self._commit([item for item, _ in group])
        except BaseException as error:
            if len(group) == 1 or isinstance(error, UnavailableError):
                for _, answer in group:
                    answer.put(error)
            else:  # one item's fault must not fail its neighbours
                for member in group:
                    self._settle([member])
        else:
            for (_, answer), result in zip(group, results, strict=True):
                answer.put((result,))
