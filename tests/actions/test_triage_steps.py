"""Incidents, ownership, and the step that is recommended."""

import pytest

from ledger.errors import InvalidError
from ledger.model import AuditEntry, Incident
from simulator import Fault


def test_trouble_is_grouped_by_cause_and_time(rig, lose):
    first = lose(arrives=False)
    rig.skip("20m")
    second = lose(arrives=False)
    refused = rig.submit(to="nobody@example.com")
    rig.send()
    rig.skip("31m")
    later = lose(arrives=False)

    assert [rig.op(id).incident_seq for id in (first, second, refused, later)] == [1, 1, 2, 3]
    assert [incident.cause for incident in rig.rows(Incident)] == ["unknown", "rejected", "unknown"]


def test_an_unknown_is_led_from_lookup_to_approval(rig, lose):
    id = lose(arrives=False)
    assert rig.advice(id) == "look_up"
    rig.wait("15m")
    assert rig.advice(id) == "request_resend"
    rig.act("request_resend", id, note="Absent.")
    assert rig.advice(id) == "approve"


def test_the_safe_step_comes_first(rig):
    rig.configure(policy={"default": {"max_attempts": 1}, "code": {"resendable": False}})
    rig.sim.fail_next(Fault.drop())
    replayable, refused = rig.submit(), rig.submit(to="nobody@example.com")
    rig.send()
    expired, stale_code = (
        rig.submit(deadline="1m", text="Other"),
        rig.submit(deadline="1m", category="code"),
    )
    rig.skip("16m")
    rig.work()

    steps = [rig.advice(id) for id in (replayable, refused, expired, stale_code)]
    assert steps == ["replay", "retry", "revive", "request_token"]


def test_people_claim_hand_over_note_and_close_and_all_of_it_is_audited(rig, absent):
    rig.set_policy("other", owner="day shift")
    rig.act("claim", absent)
    assert rig.op(absent).owner == "oncall"
    rig.act("hand_over", absent, owner="day shift", note="Customer not reached yet.")
    assert rig.op(absent).owner == "day shift"
    rig.act("note", absent, note="Tried again.")
    with pytest.raises(InvalidError, match="a reason"):
        rig.act("close", absent)
    rig.act("close", absent, note="Told them by phone.")

    assert (rig.standing(absent), rig.advice(absent)) == (("unknown", "none", "closed"), None)
    assert [e.action for e in rig.rows(AuditEntry)] == ["claim", "hand_over", "note", "close"]
