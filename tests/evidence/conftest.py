import pytest

from simulator import Fault


@pytest.fixture
def lost_batch(rig):
    """Sends a batch that the provider accepts, loses the reply, and cannot read the records."""
    rig.set_policy(on_unknown="lookup", resendable=True)
    rig.configure(secrets={"RESEND_API_KEY": rig.sim.sending_key})
    rig.add_cast()
    rig.sim.fail_next(Fault.accept_then_drop())
    ids = rig.submit_many(60)
    rig.wait("16m")
    assert (rig.states(), len(rig.sim.inbox)) == ({"unknown": 60}, 60)
    return ids
