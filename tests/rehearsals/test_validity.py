"""Work that was done before the lock counts only if nothing that it read has changed."""

from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import select, update

from ledger.core.ledger import _Kind
from ledger.model import Installation, Total

VISITS = select(Total.value).filter_by(name="visits")
SET_VISITS = update(Total).filter_by(name="visits")


def visit(ledger, besides=lambda tx: None):
    """Returns how many came before, and how many times the work ran."""
    runs = []

    def write_all(tx, _items):
        runs.append(tx)
        tx.totals.count("visits")
        besides(tx)
        return [sum(count for (count,) in tx.tuples(VISITS))]

    return ledger.write_together(write_all, None, rehearse=True), len(runs)


def test_undisturbed_work_runs_once(rig):
    assert [visit(rig.ledger), visit(rig.ledger)] == [(0, 1), (1, 1)]
    assert rig.total("visits") == 2


def test_a_change_to_what_it_read_has_it_run_again(rig, meanwhile, another_process):
    meanwhile(lambda: visit(another_process))
    assert visit(rig.ledger) == (1, 2)
    assert rig.total("visits") == 2


def test_so_does_a_change_by_other_work_in_the_same_turn(rig):
    def count_a_visit(tx, _items):
        before = sum(count for (count,) in tx.tuples(VISITS))
        tx.defer(SET_VISITS, {"value": before + 1})
        return [before]

    visit(rig.ledger)
    kinds = [_Kind(partial(count_a_visit), rehearse=True) for _ in range(2)]
    assert rig.ledger._write_group([(kind, None) for kind in kinds]) == [1, 2]
    assert rig.total("visits") == 3


def test_a_change_to_something_else_does_not(rig, meanwhile, another_process):
    meanwhile(another_process.prove_writable)
    assert visit(rig.ledger) == (0, 1)


@pytest.mark.parametrize("seconds", [1, -1])
def test_its_time_is_never_far_from_the_turns(rig, meanwhile, seconds):
    meanwhile(lambda: rig.clock.advance(timedelta(seconds=seconds)))
    assert visit(rig.ledger) == (0, 2)


def test_new_settings_have_it_run_again(rig, meanwhile):
    meanwhile(lambda: rig.ledger.adopt(rig.ledger.settings.model_copy()))
    assert visit(rig.ledger) == (0, 2)


def test_another_ledger_restored_under_it_has_it_run_again(rig):
    assert rig.ledger.installation.id != "another"
    with rig.ledger.write() as tx:
        tx.connection.execute(update(Installation).values(id="another"))
    assert [visit(rig.ledger), visit(rig.ledger)] == [(0, 2), (1, 1)]


@pytest.mark.parametrize("reach", ["connection", "session"])
def test_a_read_that_could_not_be_checked_waits_for_the_lock(rig, reach):
    assert visit(rig.ledger, lambda tx: getattr(tx, reach).scalar(VISITS)) == (0, 2)
    assert rig.total("visits") == 1
