import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.storage import group_commit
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
        wait_until(lambda: len(together._gathering) == 3)
        release.set()

    assert groups[:2] == [[1], [0, 2, 3]]
    assert [future.result() for future in (first, good, also_good)] == [12, 6, 4]
    assert isinstance(faulty.exception(), ZeroDivisionError)


def test_a_lone_caller_does_not_wait_and_a_crowd_is_waited_for(monkeypatch):
    monkeypatch.setattr(group_commit, "LINGER_SECONDS", 3600)
    groups, release = [], threading.Event()

    def commit(items):
        groups.append(sorted(items))
        release.wait()
        return items

    together = GroupCommit(commit)
    with ThreadPoolExecutor(3) as pool:
        alone = pool.submit(together, 1)
        wait_until(lambda: groups)
        pool.submit(together, 2)
        wait_until(lambda: together._gathering)
        release.set()
        alone.result()
        pool.submit(together, 3)  # the first caller, back with more

    assert groups == [[1], [2, 3]]
