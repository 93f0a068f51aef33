import pytest

from ledger.model import Scope
from ledger.reports.spend.weekly import weekly_summary
from simulator import Fault

pytestmark = pytest.mark.both_databases


def summary(rig):
    with rig.ledger.read() as tx:
        return weekly_summary(tx)


def test_a_quiet_week_says_so(rig):
    rig.submit()
    rig.send()
    rig.skip("7d")

    assert summary(rig) == [
        "No emails were sent.",
        "No emails expired unsent, and none are still unknown.",
        "No emails went from a fallback sender.",
        "No deliveries were reported, and no bounces.",
        "No resends were approved, and no duplicates are known.",
    ]


def test_a_busy_week_is_summed_up_without_trial_mail(rig):
    rig.set_policy(fallback_from="mail@backup.test", on_unknown="lookup")
    rig.submit(key="late", deadline="1m")
    rig.skip("1d")
    delivered = rig.submit(key="fine", sender="news@broken.test")
    bounced = rig.submit(app="billing", event="invoice/1")
    rig.submit()
    rig.submit(scope=Scope.TRIAL, to="delivered@resend.dev")
    rig.work()
    rig.post_webhook(rig.sim.webhook(*rig.arrived(delivered), "email.delivered"))
    rig.post_webhook(rig.sim.webhook(*rig.arrived(bounced), "email.bounced"))
    rig.sim.fail_next(Fault.drop())
    rig.submit(key="lost")
    rig.send()

    assert summary(rig) == [
        "3 emails were sent, at an estimated cost of $0.0045, of which $0.0009 is uncertain.",
        "1 email expired unsent, and 1 is still unknown.",
        "1 email went from a fallback sender.",
        "1 delivery was reported, and 1 bounce.",
        "No resends were approved, and no duplicates are known.",
        "Keyless mail, which an app’s own retry would send twice, by app: billing 0%, shop 25%.",
    ]
