from datetime import timedelta

import pytest

from ledger.model import Account, Operation
from ledger.providers.interface import ReadError


def reads(rig):
    return [r for r in rig.sim.requests if r.method == "GET" and r.path.startswith("/emails")]


@pytest.mark.both_databases
def test_receipts_are_confirmed_and_bounces_learnt_by_the_page(rig):
    bounced = rig.submit(to="bounced@to.test")
    rig.submit_many(249)
    rig.wait("61s")

    assert rig.rows(Operation, read_back_at=None) == []
    assert len(rig.rows(Operation, delivery="delivered")) == 249
    assert rig.op(bounced).delivery == "bounced"
    assert len(reads(rig)) == 4
    rig.wait("1d")
    assert len(reads(rig)) == 4


def test_delayed_mail_is_read_again_until_its_fate_is_known(rig):
    id = rig.submit()
    rig.send()
    rig.sim.inbox[0].last_event = "delivery_delayed"
    rig.wait("1m")
    assert rig.op(id).delivery == "delayed"

    rig.sim.inbox[0].last_event = "failed"
    rig.wait("5m")
    assert rig.standing(id) == ("completed", "person", "delivery_failed")


def test_a_receipt_that_the_provider_denies_goes_to_a_person_but_lag_does_not(rig):
    rig.sim.list_lag = timedelta(minutes=10)
    denied, lagging = rig.submit(), rig.submit()
    rig.send()
    rig.sim.forget(rig.arrived(denied)[0])
    rig.wait("14m", every="2m")
    assert rig.op(denied).next == "none"

    rig.wait("4m", every="2m")
    assert rig.standing(denied) == ("completed", "person", "receipt_denied")
    assert (rig.op(lagging).next, rig.op(lagging).delivery) == ("none", "delivered")


def test_a_key_that_cannot_read_holds_no_mail(rig):
    rig.configure(secrets={"RESEND_API_KEY": rig.sim.sending_key})
    rig.submit()
    rig.wait("5m", every="1m")
    rig.submit()
    rig.work()

    assert rig.states() == {"completed": 2}
    assert len(reads(rig)) == 1
    assert "can send but not read" in rig.rows(Account)[0].read_error


def test_a_late_sent_event_does_not_undo_a_failure_that_was_read_back(rig):
    id = rig.submit(to=["a@to.test", "b@to.test"])
    rig.send()
    sent = rig.sim.webhook(rig.sim.inbox[0], "email.sent", "a@to.test")
    rig.sim.inbox[0].last_event = "failed"
    rig.wait("1m")
    rig.post_webhook(sent)
    assert rig.standing(id) == ("completed", "person", "delivery_failed")


def test_a_list_that_cannot_be_read_does_not_stop_the_read_back(rig, monkeypatch):
    def unreadable(**cursor):
        raise ReadError("The page could not be read whole.")

    monkeypatch.setattr(rig.ledger.provider("resend").reader, "page", unreadable)
    rig.submit_many(3)
    rig.wait("4m", every="30s")
    assert rig.rows(Operation, read_back_at=None) == []
