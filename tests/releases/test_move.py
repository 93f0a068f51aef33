"""A ledger with something of everything goes to the other database and back."""

import pytest
from sqlalchemy import select

from ledger.model import Base
from ledger.restoring.move import move_ledger


def everything(rig):
    with rig.ledger.read() as tx:
        return {
            table.name: sorted(map(repr, tx.connection.execute(select(table))))
            for table in Base.metadata.sorted_tables
        }


@pytest.mark.both_databases
def test_a_move_changes_nothing_and_work_goes_on(rig, story, backend, cluster, tmp_path):
    before = everything(rig)
    places = [cluster.create_database(), f"sqlite:///{tmp_path}/moved.db"]
    for url in places if backend == "sqlite" else reversed(places):
        move_ledger(rig.ledger, url, lambda *_: None)
        rig.configure(database_url=url)
        assert everything(rig) == before

    assert rig.op(rig.submit()).seq == len(story.ids) + 1
    rig.wait("1m", every="10s")
    assert rig.op(story.ids["batch 0"]).state == rig.op(story.ids["queued"]).state == "completed"
    assert rig.standing(story.ids["scheduled"]) == ("unattempted", "automatic", "scheduled")
    assert rig.duplicates() == 0
