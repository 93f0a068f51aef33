"""Troubles for people to settle, made through the real pipeline."""

import itertools

from ledger.running.workers import beat
from simulator import Fault

NOT_VERIFIED = "The acme.test domain is not verified. Please, add and verify your domain"
_ORDERS = itertools.count()


def keep_worker_alive(rig):
    with rig.ledger.write() as tx:
        beat(tx, "worker", started_at=tx.now)


def unknown(rig, *, arrived=False, **fields):
    """An email whose reply was lost, and which waits for a person. Nothing has looked it up."""
    _never_replay_invoices(rig)
    rig.sim.fail_next(Fault.accept_then_drop() if arrived else Fault.drop())
    id = _submit(rig, category="invoice", **fields)
    _send(rig)
    return id


def unknowns(rig, count, *, arrived=False):
    """Each batch is followed by a success, so that the breaker stays closed."""
    _never_replay_invoices(rig)
    fault, ids = Fault.accept_then_drop() if arrived else Fault.drop(), []
    for start in range(0, count, 100):
        rig.sim.fail_when(lambda request: fault if b"invoice" in request.body else None)
        ids += rig.submit_many(min(100, count - start), category="invoice")
        _send(rig)
        rig.sim.fail_when(None)
        rig.submit()
        rig.wait("1m", every="30s")
    return ids


def absent(rig, **fields):
    """An unknown that a recent lookup has not found."""
    id = unknown(rig, **fields)
    rig.wait("16m")
    return id


def awaiting_approval(rig, note="The customer has no invoice", **fields):
    id = absent(rig, **fields)
    rig.act("request_resend", id, note=note)
    return id


def refused(rig, message="Invalid `to` field.", **fields):
    rig.sim.fail_next(Fault.refuse(422, "validation_error", message))
    id = _submit(rig, **fields)
    _send(rig)
    return id


def expired(rig, **fields):
    id = _submit(rig, deadline="1m", **fields)
    rig.skip("2m")
    rig.work()
    return id


def _never_replay_invoices(rig):
    if "invoice" not in rig.ledger.settings.policy:
        rig.set_policy("invoice", on_unknown="lookup")


def _send(rig):
    rig.skip("1s")
    rig.send()


def _submit(rig, **fields):
    """With a text of its own, or it would be taken for an earlier one that was sent anew."""
    return rig.submit(**{"text": f"Order {next(_ORDERS)}"} | fields)
