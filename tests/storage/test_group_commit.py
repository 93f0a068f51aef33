import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.storage.group_commit import GroupCommit
from tests.support.processes import wait_until


def test_those_who_wait_share_a_commit_and_one_fault_fails_only_its_owner():
    groups, release = [], threading.Event()

    def commit(items):
        groups.append(sorted(items))
        release.wait()
        return [12 // item for item in items]

    together = GroupCommit(commit)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(together, 1)
        wait_until(lambda: groups)
        good, faulty, also_good = (pool.submit(together, item) for item in (2, 0, 3))
        wait_until(lambda: len(together._waiting) == 3)
        release.set()

    assert groups[:2] == [[1], [0, 2, 3]]
    assert [future.result() for future in (first, good, also_good)] == [12, 6, 4]
    assert isinstance(faulty.exception(), ZeroDivisionError)
