"""The whole ledger in front of a real Postfix."""

import os
import re

import pytest

from ledger.model import Account, Recipient, SenderWarning
from ledger.operations.search import Search, find
from tests.support import postfix
from tests.support.pages import visit
from tests.support.processes import wait_until
from tests.support.rig import VIEWER
from tests.support.tools import required


@pytest.fixture(scope="module")
def running():
    required(postfix.PACKAGE.exists(), "Postfix")
    if os.geteuid():
        pytest.skip("Postfix starts only as root")
    with postfix.Postfix() as relay:
        yield relay


@pytest.fixture
def relay(running, rig):
    rig.configure(smtp=running.settings)
    rig.set_policy(provider="smtp", fallback_from="mail@backup.test")
    return running


def delivered(relay, id):
    return wait_until(lambda: [mail for mail in relay.inbox if mail["X-Sendledger-Id"] == id])


def test_a_refused_sender_falls_back_and_opens_a_warning(rig, relay):
    id = rig.submit(sender="Acme <hello@refused.test>")
    rig.send()

    [mail] = delivered(relay, id)
    assert mail["From"] == "Acme <mail@backup.test>"
    assert mail["Reply-To"] == "Acme <hello@refused.test>"
    [warning] = rig.rows(SenderWarning)
    assert "Sender address rejected" in warning.provider_reason
    assert (warning.saved, rig.op(id).state, rig.op(id).delivery) == (1, "completed", None)


def test_the_relays_id_is_kept_and_finds_the_email(rig, relay):
    other, id = rig.submit(), rig.submit()
    rig.send()

    [mail] = delivered(relay, id)
    queue_id = re.search(r"with ESMTPS id (\w+)", mail["Received"])[1]
    assert (rig.op(id).receipt, rig.attempts()[1].reference) == (mail["Message-ID"], queue_id)
    with rig.ledger.read() as tx:
        for search in (Search(text=queue_id), Search(receipt=queue_id)):
            assert [op.id for op in find(tx, search, after=None, limit=9).operations] == [id]
    assert f"Relay’s id {queue_id}" in visit(rig, VIEWER).read(f"/operations/{id}")
    assert delivered(relay, other)


def test_only_a_mailbox_that_does_not_exist_is_a_bounce(rig, relay):
    id = rig.submit(cc="gone@to.test")
    rig.send()

    assert len(delivered(relay, id)) == 1
    results = {row.address: row.delivery for row in rig.rows(Recipient)}
    assert results == {"customer@to.test": None, "gone@to.test": "bounced"}


def test_relay_access_denied_holds_the_mail_and_blames_no_recipient(rig, relay):
    id = rig.submit(cc="someone@elsewhere.test")
    rig.send()

    assert "Relay access denied" in rig.attempts()[0].message
    assert rig.standing(id)[:2] == ("rejected", "held")
    assert [account.hold for account in rig.rows(Account, provider="smtp")] == ["credentials"]
    assert [row.delivery for row in rig.rows(Recipient)] == [None, None]
