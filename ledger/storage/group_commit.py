"""Lets requests that arrive together share one transaction, and so one wait for the disk."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from ledger.errors import UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")


class GroupCommit(Generic[Item, Result]):
    """Whoever finds no commit under way commits for all who are waiting, with no delay."""

    def __init__(self, commit: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._commit = commit
        self._changed = threading.Condition()
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._committing = False

    def __call__(self, item: Item) -> Result:
        """Returns once the item is committed."""
        mine: Future[Result] = Future()
        with self._changed:
            self._waiting.append((item, mine))
            self._changed.wait_for(lambda: mine.done() or not self._committing)
            if mine.done():
                return mine.result()
            group, self._waiting, self._committing = self._waiting, [], True
        try:
            self._settle(group)
        finally:
            with self._changed:
                self._committing = False
                self._changed.notify_all()
        return mine.result()

    def _settle(self, group: list[tuple[Item, Future[Result]]]) -> None:
        try:
            results = self._commit([item for item, _ in group])
        except BaseException as error:
            if len(group) == 1 or isinstance(error, UnavailableError):
                for _, future in group:
                    future.set_exception(error)
            else:  # one item's fault must not fail its neighbours
                for member in group:
                    self._settle([member])
        else:
            for (_, future), result in zip(group, results, strict=True):
                future.set_result(result)
