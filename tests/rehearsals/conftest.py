from contextlib import contextmanager

import pytest

from ledger.core import Ledger
from ledger.core.rehearsal import _Rehearsal


@pytest.fixture
def meanwhile(rig, monkeypatch):
    """Has something happen between the next rehearsal and its turn."""
    to_come = []

    def arrange(happening):
        database = rig.ledger.database
        take_turn = database._take_turn
        to_come.append(happening)

        @contextmanager
        def late_turn(connection):
            monkeypatch.setattr(database, "_take_turn", take_turn)
            to_come.pop()()
            with take_turn(connection) as turn:
                yield turn

        monkeypatch.setattr(database, "_take_turn", late_turn)

    yield arrange
    assert not to_come


@pytest.fixture
def another_process(rig, listen):
    listen()
    with Ledger(rig.ledger.settings, clock=rig.clock) as ledger:
        yield ledger


@pytest.fixture
def carried_out(rig, monkeypatch):
    """The rehearsals of the rig's ledger that were still good when their turn came."""
    good, carry_out = [], _Rehearsal.carry_out

    def noting(rehearsal, tx):
        good.extend([rehearsal] if tx.ledger is rig.ledger else [])
        carry_out(rehearsal, tx)

    monkeypatch.setattr(_Rehearsal, "carry_out", noting)
    return good
