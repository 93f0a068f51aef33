import asyncio
import threading
from functools import partial

import pytest

from dashboard.server.crew import Crew
from tests.support.processes import PATIENCE


def test_each_caller_gets_its_own_result_or_error_from_no_more_threads_than_allowed():
    threads, three_at_once = set(), threading.Barrier(3, timeout=PATIENCE)

    def invert(number):
        threads.add(threading.current_thread())
        three_at_once.wait()
        return 1 / number

    async def main():
        crew = Crew(3)
        work = [crew.run(partial(invert, number)) for number in range(300)]
        return await asyncio.gather(*work, return_exceptions=True)

    error, *results = asyncio.run(main())
    assert isinstance(error, ZeroDivisionError)
    assert results == [1 / number for number in range(1, 300)]
    assert len(threads) == 3


@pytest.mark.parametrize("has_begun", [True, False])
def test_work_that_is_given_up_holds_up_no_other_and_is_not_begun(has_begun):
    begun, go_on, done = threading.Event(), threading.Event(), []

    async def main():
        crew = Crew(1)
        first = crew.run(lambda: (begun.set(), go_on.wait(PATIENCE)))
        second = crew.run(partial(done.append, "second"))
        begun.wait(PATIENCE)
        (first if has_begun else second).cancel()
        go_on.set()
        await crew.run(partial(done.append, "third"))

    asyncio.run(main())
    assert done == (["second", "third"] if has_begun else ["third"])


def test_an_exhausted_iterator_is_an_error_like_any_other():
    async def main():
        await asyncio.wait_for(Crew(1).run(partial(next, iter(()))), PATIENCE)

    with pytest.raises(RuntimeError):
        asyncio.run(main())
