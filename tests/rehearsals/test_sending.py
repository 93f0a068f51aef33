"""A worker's turn, when another process gets in between its rehearsal and the lock."""

import pytest

from ledger.intake import requests
from ledger.limits.pauses import pause
from ledger.lookups.webhooks import receive_webhook
from ledger.model import Attempt
from ledger.privacy.erasure import erase_operation
from ledger.sending import bookmark
from ledger.sending.claims import claim_next
from ledger.sending.transmit import send, share_a_turn
from ledger.suppressions.entries import suppress
from tests.support.rig import ADMIN, ONCALL, SHOP, assert_totals_match_a_recount, email


@pytest.fixture
def sent_before(rig, another_process):
    """A ledger's first send makes the row of its account, which cannot be rehearsed."""
    rig.submit(to="earlier@to.test")
    rig.send()
    rig.skip("1s")
    return rig.sim.inbox[0]


def take_a_turn(ledger, endings=()):
    return share_a_turn(ledger, endings, places=100)


def report(ledger, sim, mail):
    webhook = sim.webhook(mail, "email.delivered")
    receive_webhook(ledger, "resend", webhook.body, webhook.headers)


def test_later_mail_and_webhooks_for_other_mail_leave_it_good(
    rig, sent_before, meanwhile, another_process, carried_out
):
    def go_on_as_usual():
        rig.skip("1ms")
        requests.send(another_process, SHOP, email(), key=None)
        report(another_process, rig.sim, sent_before)

    first = rig.submit()
    endings = [send(rig.ledger, claim) for claim in take_a_turn(rig.ledger)]
    second = rig.submit()
    carried_out.clear()
    meanwhile(go_on_as_usual)
    [claim] = take_a_turn(rig.ledger, endings)

    assert len(carried_out) == 1
    assert (rig.op(first).state, claim.operation_ids) == ("completed", [second])
    assert_totals_match_a_recount(rig.ledger)


@pytest.mark.parametrize(
    "stop",
    [
        lambda tx, id: pause(tx, ONCALL, why="Wrong prices."),
        lambda tx, id: suppress(tx, ONCALL, "customer@to.test", why="They asked."),
        lambda tx, id: erase_operation(tx, ADMIN, tx.operation(id)),
    ],
    ids=["pause", "suppress", "erase"],
)
@pytest.mark.usefixtures("sent_before")
def test_mail_that_a_person_stops_meanwhile_is_not_claimed(rig, meanwhile, another_process, stop):
    def intervene():
        with another_process.write() as tx:
            stop(tx, id)

    id = rig.submit()
    meanwhile(intervene)
    assert take_a_turn(rig.ledger) == []
    assert len(rig.rows(Attempt)) == 1


@pytest.mark.usefixtures("sent_before")
def test_nor_is_mail_that_its_app_cancels(rig, meanwhile, another_process):
    id = rig.submit()
    meanwhile(lambda: requests.cancel(another_process, SHOP, id))
    assert take_a_turn(rig.ledger) == []
    assert rig.op(id).state == "cancelled"


@pytest.mark.usefixtures("sent_before")
def test_another_worker_keeps_the_mail_and_the_slot_that_it_took(rig, meanwhile, another_process):
    ids, claims = rig.submit_many(3), []
    meanwhile(lambda: claims.append(claim_next(another_process)))
    claims.extend(take_a_turn(rig.ledger))

    assert [claim.operation_ids for claim in claims] == [[id] for id in ids]
    assert len({claim.leaves_at for claim in claims}) == 3
    assert_totals_match_a_recount(rig.ledger)


@pytest.mark.usefixtures("sent_before")
def test_a_wait_for_the_lock_does_not_bring_two_requests_closer(rig, meanwhile):
    rig.submit_many(2)
    meanwhile(lambda: rig.skip("50ms"))
    first, _ = take_a_turn(rig.ledger)
    assert first.leaves_at == rig.clock.now()


@pytest.mark.usefixtures("sent_before")
def test_a_webhook_that_completes_its_mail_is_not_counted_again(rig, meanwhile, another_process):
    id = rig.submit()
    endings = [send(rig.ledger, claim) for claim in take_a_turn(rig.ledger)]
    meanwhile(lambda: report(another_process, rig.sim, rig.sim.inbox[-1]))
    take_a_turn(rig.ledger, endings)

    assert (rig.op(id).delivery, rig.total("completed")) == ("delivered", 2)
    assert_totals_match_a_recount(rig.ledger)


@pytest.mark.usefixtures("sent_before")
def test_a_snapshot_behind_the_bookmark_is_not_taken_for_a_rollback(
    rig, another_process, monkeypatch
):
    def after_another_worker_has_sent(tx):
        monkeypatch.setattr(bookmark, "current", current)
        send(another_process, claim_next(another_process))
        return current(tx)

    _, second = rig.submit(), rig.submit()
    current = bookmark.current
    monkeypatch.setattr(bookmark, "current", after_another_worker_has_sent)
    assert [claim.operation_ids for claim in take_a_turn(rig.ledger)] == [[second]]
