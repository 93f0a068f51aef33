import pytest

from simulator import Fault


@pytest.fixture
def lose(rig):
    """Makes an unknown that is never replayed. `arrives` is the truth that the ledger lacks."""
    rig.set_policy(on_unknown="lookup", resendable=True)

    def lose(*, arrives, **fields):
        rig.sim.fail_next(Fault.accept_then_drop() if arrives else Fault.drop())
        id = rig.submit(**fields)
        rig.send()
        assert rig.op(id).state == "unknown"
        return id

    return lose


@pytest.fixture
def absent(rig, lose):
    id = lose(arrives=False)
    rig.wait("15m")
    assert rig.lookup(id).finding == "absent"
    return id
