"""Emails and webhooks, when another process gets in between their rehearsal and their turn."""

from datetime import timedelta

import pytest
from sqlalchemy import delete

from ledger.access.keys import RevokedKeyError, authenticate, revoke_keys
from ledger.errors import ConflictError
from ledger.intake import requests
from ledger.lookups.webhooks import receive_webhook
from ledger.model import Content, Message, Operation, Recipient
from tests.support.rig import ADMIN, SHOP, assert_totals_match_a_recount, email


def test_emails_are_numbered_in_order_of_arrival(rig, meanwhile, another_process):
    def overtake():
        rig.clock.advance(timedelta(milliseconds=1))
        requests.send(another_process, SHOP, email(to="first@to.test"), key=None)

    meanwhile(overtake)
    rig.submit(to="second@to.test")

    first, second = sorted(rig.rows(Operation), key=lambda op: op.seq)
    assert first.created_at <= second.created_at
    assert {row.operation_seq: row.address for row in rig.rows(Recipient)} == {
        first.seq: "first@to.test",
        second.seq: "second@to.test",
    }
    assert_totals_match_a_recount(rig.ledger)


def test_the_number_of_a_purged_email_is_not_given_again(rig, carried_out):
    purged = rig.op(rig.submit()).seq
    with rig.ledger.write() as tx:
        tx.connection.execute(delete(Operation))
    assert rig.op(rig.submit()).seq == purged + 1
    assert len(carried_out) == 2


def test_a_repeat_that_gets_in_first_is_not_stored_twice(rig, meanwhile, another_process):
    meanwhile(lambda: requests.send(another_process, SHOP, email(), key="order-1"))
    id = rig.submit(key="order-1")
    assert [op.id for op in rig.rows(Operation)] == [id]
    assert len(rig.rows(Content)) == 1


def test_another_email_under_its_key_makes_a_conflict(rig, meanwhile, another_process):
    meanwhile(lambda: requests.send(another_process, SHOP, email(text="Other"), key="order-1"))
    with pytest.raises(ConflictError):
        rig.submit(key="order-1")


def test_a_key_that_is_revoked_meanwhile_stores_nothing(rig, meanwhile, another_process):
    def revoke():
        with another_process.write() as tx:
            revoke_keys(tx, ADMIN, "shop")

    caller = authenticate(rig.ledger, rig.create_key())
    meanwhile(revoke)
    with pytest.raises(RevokedKeyError):
        requests.send(rig.ledger, caller, email(), key=None)
    assert rig.rows(Operation) == []


@pytest.mark.parametrize(("first", "events"), [("delivered", 1), ("complained", 2)])
def test_a_webhook_that_another_process_takes_first_is_not_overwritten_or_doubled(
    rig, meanwhile, another_process, first, events
):
    rig.submit()
    rig.send()
    webhooks = {
        kind: rig.sim.webhook(rig.sim.inbox[0], f"email.{kind}") for kind in ("delivered", first)
    }

    def post(ledger, kind):
        receive_webhook(ledger, "resend", webhooks[kind].body, webhooks[kind].headers)

    meanwhile(lambda: post(another_process, first))
    post(rig.ledger, "delivered")

    assert [row.delivery for row in rig.rows(Recipient)] == [first]
    assert len(rig.rows(Message, app="shop")) == events
    assert_totals_match_a_recount(rig.ledger)
