"""An envelope may mix senders, apps and categories, and none of them pays for another."""

import pytest

from jobs.dispatch import dispatch
from ledger.limits.holds import Holds
from ledger.limits.pauses import pause, resume
from ledger.model import SenderWarning
from ledger.reports.flow.backlog import backlog
from simulator import Fault
from tests.support.pages import visit
from tests.support.rig import ONCALL, assert_totals_match_a_recount

LAPSED = "news@lapsed.test"


def sizes(rig):
    return [len(request.emails) for request in rig.sim.sends]


@pytest.mark.both_databases
def test_senders_apps_and_categories_share_an_envelope(rig):
    ids = rig.submit_many(10, sender="news@backup.test")
    ids += rig.submit_many(10, app="billing") + rig.submit_many(10, category="digest")
    rig.send()

    assert sizes(rig) == [30]
    assert all([mail.id for mail in rig.arrived(id)] == [rig.op(id).receipt] for id in ids[::7])
    assert_totals_match_a_recount(rig.ledger)


@pytest.mark.parametrize(
    "unlike",
    [
        {"priority": "bulk"},
        {"deadline": "1h"},
        {"on_unknown": "lookup"},
        {"max_attempts": 2},
        {"send_window": {"from": "08:00", "to": "18:00"}},
    ],
    ids=lambda policy: next(iter(policy)),
)
def test_categories_on_unlike_terms_do_not(rig, unlike):
    rig.set_policy("digest", **unlike)
    rig.submit_many(20)
    rig.submit_many(30, category="digest")
    rig.send()
    assert sorted(sizes(rig)) == [20, 30]


def test_every_cap_holds_across_the_lanes_of_an_envelope(rig):
    rig.configure(
        cap=[{"period": "day", "emails": 25}, {"period": "day", "emails": 4, "app": "billing"}]
    )
    billing = [id for kind in "ab" for id in rig.submit_many(3, app="billing", category=kind)]
    for category in "abc":
        rig.submit_many(10, category=category)
    rig.send()

    assert sizes(rig) == [25]
    assert sum(len(rig.arrived(id)) for id in billing) == 4


def test_a_pause_on_one_member_holds_the_replay_of_its_envelope_and_no_other(rig):
    rig.sim.fail_next(Fault.drop(), Fault.drop())
    companion = rig.submit_many(10)[0]
    rig.submit_many(10, app="billing")
    dispatch(rig.ledger)
    other = rig.submit()
    dispatch(rig.ledger)
    with rig.ledger.write() as tx:
        paused = pause(tx, ONCALL, why="Wrong amounts", app="billing")
    rig.wait("1m")
    assert rig.sim.inbox == rig.arrived(other) != []
    assert rig.outlook(companion).hold.pause.app == "billing"
    assert companion in visit(rig, ONCALL).get("/operations?q=next:held").text
    with rig.ledger.read() as tx:
        assert backlog(tx, Holds(tx)).held.total() == 20

    with rig.ledger.write() as tx:
        resume(tx, ONCALL, paused.seq)
    rig.send()
    assert rig.states() == {"completed": 21}


def test_a_replay_is_judged_by_each_members_own_policy(rig):
    rig.sim.fail_next(Fault.drop())
    plain, digest = rig.submit_many(10)[0], rig.submit_many(10, category="digest")[0]
    dispatch(rig.ledger)
    rig.set_policy("digest", on_unknown="lookup")
    rig.wait("1m")

    assert rig.sim.inbox == []
    assert (rig.op(plain).reason, rig.op(digest).reason) == ("batch_stopped", "never_replayed")


@pytest.mark.parametrize("named", [True, False], ids=["named", "unnamed"])
def test_one_refused_sender_costs_the_others_no_attempt_fallback_or_warning(rig, named):
    rig.set_policy(max_attempts=1, fallback_from="mail@backup.test")
    if not named:
        vague = Fault.refuse(403, "validation_error", "Not allowed.")
        rig.sim.fail_when(lambda r: vague if LAPSED in [e["from"] for e in r.emails] else None)
    others = rig.submit_many(17)
    refused = rig.submit(sender=LAPSED)
    others += rig.submit_many(14, app="billing")
    rig.send()

    assert [mail.sender for mail in rig.arrived(refused)] == ["mail@backup.test"]
    assert {mail.sender for id in others for mail in rig.arrived(id)} == {"Acme <hello@acme.test>"}
    assert (rig.states(), rig.duplicates()) == ({"completed": 32}, 0)
    [warning] = rig.rows(SenderWarning)
    assert (warning.apps, warning.saved) == (["shop"], 1)
    assert len(rig.sim.sends) <= (3 if named else 12)


def test_a_refused_replay_warns_of_no_bystander_and_leaves_all_in_doubt(rig):
    rig.set_policy(fallback_from="mail@backup.test")
    rig.sim.fail_next(Fault.drop())
    rig.submit_many(15)
    rig.submit(sender=LAPSED, app="news")
    rig.wait("1m", every="20s")

    assert (sizes(rig), rig.states()) == ([16, 16], {"unknown": 16})
    assert [warning.apps for warning in rig.rows(SenderWarning)] == [["news"]]


def test_a_domain_with_an_open_warning_travels_apart_and_gathers_behind_a_backlog(rig):
    rig.submit(sender=LAPSED)
    rig.send()
    for _ in range(3):
        rig.submit(sender=LAPSED)
        rig.submit_many(100)
    rig.submit_many(20)
    rig.send()

    assert sizes(rig) == [1, 100, 100, 100, 3, 20]
    assert rig.states() == {"completed": 320, "rejected": 4}


def test_a_refused_domain_waits_only_seconds_behind_a_backlog(rig):
    rig.submit(sender=LAPSED)
    rig.send()
    rig.submit(sender=LAPSED)
    rig.submit_many(100)
    rig.skip("5s")
    rig.send()
    assert sizes(rig) == [1, 1, 100]
