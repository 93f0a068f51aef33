from datetime import timedelta

import pytest

from ledger.operations.search import Search, find
from tests.support.rig import START

pytestmark = pytest.mark.both_databases


def found(rig, *, after=None, limit=50, **criteria):
    with rig.ledger.read() as tx:
        return [op.id for op in find(tx, Search(**criteria), after=after, limit=limit).operations]


def test_every_criterion_finds_its_email_and_no_other(rig):
    rig.submit(key="other")
    rig.skip("1h")
    to = ["a@to.test", "Jo@bücher.test", "al@bücher.test"]
    id = rig.submit(app="billing", category="invoice", event="invoice/7", key="k-7", to=to)
    rig.send()
    rig.skip("1h")
    rig.submit()

    receipt, half_hour = rig.op(id).receipt, timedelta(minutes=30)
    searches = [
        *({"text": text} for text in (id, id.upper(), receipt, "invoice/7", "k-7", f"sl-{id}")),
        *({"recipient": address} for address in ("jo@BÜCHER.test", "jo@xn--bcher-kva.test")),
        *({"domain": domain} for domain in ("bücher.test", "@xn--bcher-kva.test")),
        {"receipt": receipt},
        {"event": "invoice/7"},
        {"key": "k-7"},
        {"app": "billing"},
        {"category": "invoice", "state": "completed"},
        {"since": START + half_hour, "until": START + half_hour * 3},
    ]
    assert [search for search in searches if found(rig, **search) != [id]] == []
    assert found(rig, since=START + timedelta(days=1)) == found(rig, event="%") == []


def test_the_key_of_a_batch_finds_its_members(rig):
    ids = rig.submit_many(12)
    rig.send()
    rig.submit()
    assert found(rig, key=rig.sim.sends[0].key) == ids[::-1]


def test_pages_do_not_shift_when_mail_arrives(rig):
    ids = rig.submit_many(5)[::-1]
    first = found(rig, limit=3)
    rig.submit()
    assert first + found(rig, after=rig.op(first[-1]).seq) == ids
