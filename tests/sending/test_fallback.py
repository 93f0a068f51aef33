"""The fallback sender, and the warning that comes with it."""

import pytest

from ledger.errors import ConflictError, ForbiddenError
from ledger.model import Scope, SenderWarning
from ledger.warnings.review import acknowledge
from simulator import Fault
from tests.support.rig import MANAGER, ONCALL


@pytest.fixture(autouse=True)
def broken_sender(rig):
    rig.set_policy(fallback_from="mail@backup.test")
    rig.sim.domains["acme.test"] = "failed"


def test_it_goes_at_once_under_its_own_key_with_the_same_name_and_replies(rig):
    id = rig.submit(sender='"Acme, Inc." <hello@acme.test>', key="k" * 256)
    rig.send()

    refused, accepted = rig.sim.sends
    assert (accepted.at - refused.at).total_seconds() < 0.11  # only the next slot of the rate
    assert accepted.key == f"{refused.key}.fb"
    assert len(accepted.key) <= 256
    [mail] = rig.arrived(id)
    assert mail.sender == '"Acme, Inc." <mail@backup.test>'
    assert mail.payload["reply_to"] == ['"Acme, Inc." <hello@acme.test>']
    assert rig.total("fallback") == 1


def test_the_apps_own_reply_address_is_kept(rig):
    id = rig.submit(reply_to="support@acme.test")
    rig.send()
    assert rig.arrived(id)[0].payload["reply_to"] == ["support@acme.test"]


def test_it_gets_a_fresh_budget_of_attempts(rig):
    rig.set_policy(fallback_from="mail@backup.test", max_attempts=2)
    rig.sim.fail_when(lambda request: Fault.error_500() if ".fb" in request.key else None)
    id = rig.submit()
    rig.wait("1m", every="10s")

    assert [request.key.endswith(".fb") for request in rig.sends()] == [False, True, True]
    assert rig.standing(id) == ("unknown", "person", "attempts_used")


def test_it_is_tried_once_and_a_retry_starts_from_the_real_sender(rig):
    rig.sim.domains["backup.test"] = "failed"
    id = rig.submit()
    rig.wait("1m")
    assert len(rig.sim.sends) == 2
    assert rig.standing(id) == ("rejected", "person", "sender_refused")

    rig.sim.domains["acme.test"] = "verified"
    rig.act("retry", id)
    rig.send()
    assert [mail.sender for mail in rig.arrived(id)] == ["Acme <hello@acme.test>"]


def test_never_to_the_same_address(rig):
    rig.set_policy(fallback_from="Hello@acme.test")
    id = rig.submit()
    rig.send()
    assert len(rig.sim.sends) == 1
    assert rig.op(id).reason == "sender_refused"


def test_resends_test_sender_carries_only_the_account_owners_mail(rig):
    rig.set_policy(fallback_from="onboarding@resend.dev")
    rig.configure(resend={"account_owner": rig.sim.owner})
    own = rig.submit(to=rig.sim.owner)
    copied = rig.submit(to=rig.sim.owner, bcc="customer@to.test")
    customer = rig.submit()
    rig.send()

    assert [request.key for request in rig.sim.sends if ".fb" in request.key] == [f"sl-{own}.fb"]
    assert [rig.op(id).reason for id in (copied, customer)] == ["sender_refused"] * 2


@pytest.mark.both_databases
def test_300_fallback_sends_give_one_warning(rig):
    rig.submit_many(200, app="shop")
    rig.submit_many(100, app="billing")
    rig.work()

    [warning] = rig.rows(SenderWarning)
    assert len(rig.sim.inbox) == warning.saved == 300
    assert (warning.subject, warning.fallback) == ("acme.test", "mail@backup.test")
    assert (warning.apps, warning.domain_status) == (["billing", "shop"], "failed")
    assert "not verified" in warning.provider_reason


def test_a_warning_closes_when_the_sender_works_and_a_recurrence_is_new(rig):
    for status in ("failed", "verified", "failed"):
        rig.sim.domains["acme.test"] = status
        rig.submit()
        rig.send()

    first, second = rig.rows(SenderWarning)
    assert (first.closed_because, second.closed_at) == ("recovered", None)


def test_acknowledging_does_not_close_it_but_verifying_the_domain_does(rig):
    rig.submit()
    rig.work()
    with pytest.raises(ForbiddenError), rig.ledger.write() as tx:
        acknowledge(tx, ONCALL, 1, owner="IT", note="DNS")
    with rig.ledger.write() as tx:
        acknowledge(tx, MANAGER, 1, owner="IT", note="DNS")
    with pytest.raises(ConflictError), rig.ledger.write() as tx:
        acknowledge(tx, MANAGER, 1, owner="IT", note="Again")
    rig.wait("2m")
    assert rig.rows(SenderWarning)[0].closed_at is None

    rig.sim.domains["acme.test"] = "verified"
    rig.wait("2m")
    assert rig.rows(SenderWarning)[0].closed_because == "domain_verified"


def test_a_verified_domain_does_not_close_a_warning_about_the_key(rig):
    rig.sim.domains["acme.test"] = "verified"
    message = "This API key is not authorized to send emails from acme.test"
    rig.sim.fail_next(Fault.refuse(403, None, message))
    rig.submit()
    rig.wait("5m", every="1m")

    [warning] = rig.rows(SenderWarning)
    assert (warning.domain_status, warning.closed_at) == ("verified", None)


def test_a_domain_has_one_warning_for_all_its_addresses_and_any_of_them_closes_it(rig):
    for name in ("news", "Billing", "help"):
        rig.submit(sender=f"{name}@acme.test")
        rig.send()
    [warning] = rig.rows(SenderWarning)
    assert warning.senders == ["news@acme.test", "billing@acme.test", "help@acme.test"]
    assert (warning.emails, warning.saved) == (3, 3)

    rig.sim.domains["acme.test"] = "verified"
    rig.submit(sender="other@acme.test")
    rig.send()
    assert rig.rows(SenderWarning)[0].closed_because == "recovered"


def test_a_warning_about_one_address_is_not_closed_by_its_neighbours(rig):
    rig.sim.domains["acme.test"] = "verified"
    rig.sim.fail_next(Fault.refuse(422, "invalid_from_address"))
    closings = []
    for name in ("odd", "neighbour", "odd"):
        rig.submit(sender=f"{name}@acme.test")
        rig.send()
        closings += [warning.closed_because for warning in rig.rows(SenderWarning)]
    assert closings == [None, None, "recovered"]


def test_a_partly_verified_domain_closes_its_warning_once_it_can_send(rig):
    rig.sim.domains["acme.test"] = "partially_failed"
    rig.sim.failing_records["acme.test"] = "DKIM"
    rig.submit()
    rig.wait("2m")
    assert rig.rows(SenderWarning)[0].closed_at is None

    rig.sim.failing_records["acme.test"] = "Tracking"
    rig.wait("2m")
    assert rig.rows(SenderWarning)[0].closed_because == "domain_verified"


def test_trial_mail_opens_no_warning(rig):
    id = rig.submit(to="delivered@resend.dev", scope=Scope.TRIAL)
    rig.send()
    assert len(rig.arrived(id)) == 1
    assert (rig.rows(SenderWarning), rig.total("fallback")) == ([], 0)
