"""The promise, checked against the simulator's inbox under any mix of faults, crashes and people.

No accepted email is lost without a visible reason and an owner. None is sent twice unless a person
approved that risk. The ledger never says "failed" when it does not know.

For a longer search: PROMISE_EXAMPLES=500 PROMISE_SEED=7 pytest tests/test_promise.py
"""

import itertools
import os
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from jobs.dispatch import dispatch
from ledger.actions import ACTIONS, recommended
from ledger.errors import LedgerError
from ledger.formats.wire import OPERATION_TAG
from ledger.intake import requests
from ledger.model import Operation
from ledger.model.states import Reason
from ledger.operations import steps
from ledger.providers.interface import Outcome, Request
from ledger.sending import claims, outcomes
from ledger.sending.transmit import transmit
from simulator import Fault, Quirks, Simulator
from tests.support.rig import APPROVER, ONCALL, SHOP, Rig, assert_totals_match_a_recount

FAULTS = st.sampled_from(
    [
        Fault.accept_then_drop(),
        Fault.refuse(429, "rate_limit_exceeded"),
        Fault.drop(),
        Fault.refuse(403, "validation_error", "The acme.test domain is not verified."),
        Fault.accept_then_500(),
        Fault.refuse(422, "validation_error", "Invalid `to` field."),
        Fault.refuse(401, "validation_error", "API key is invalid"),
        Fault.html(),
        None,
    ]
)
LOST_REPLIES = st.sampled_from([Fault.accept_then_drop(), Fault.drop()])
GAPS = st.sampled_from(["5s", "25h", "16m", "30s", "21h"])
ANY = st.integers(0, 1000)
ENDINGS = {"withdrawn", "closed", "corrected", "resent", "twin_accepted", "evidence_weakened"}


class Promise(RuleBasedStateMachine):
    def __init__(self, storage, monkeypatch):
        super().__init__()
        self.sim = Simulator().start()
        self.rig = Rig(self.sim, storage)
        self.rig.lend_clock_to_webhook_verifier(monkeypatch)
        default = {"fallback_from": "mail@backup.test", "max_attempts": 3, "deadline": "9d"}
        self.rig.configure(policy={"default": default, "cautious": {"on_unknown": "lookup"}})
        self.accepted = set()
        self.approvals = Counter()
        self.frozen = []

    @initialize(quirks=st.builds(Quirks, caches_5xx=st.booleans(), keys_per_api_key=st.just(True)))
    def choose_what_resend_leaves_unsaid(self, quirks):
        self.sim.quirks = quirks

    # Apps

    @rule(
        count=st.sampled_from([1, 1, 12]),
        category=st.sampled_from([None, None, "cautious"]),
        deadline=st.sampled_from([None, None, "10m"]),
        faults=st.tuples(FAULTS, FAULTS),
    )
    def submit(self, count, category, deadline, faults):
        self.accepted.update(self.rig.submit_many(count, category=category, deadline=deadline))
        for fault in faults:
            self.send("5s", fault)

    @rule(first=LOST_REPLIES, gap=GAPS, second=FAULTS)
    def submit_into_doubt(self, first, gap, second):
        self.rig.send()
        self.accepted.add(self.rig.submit())
        self.send("5s", first)
        self.send(gap, second)

    @rule(event=st.integers(1, 2), version=st.integers(1, 3))
    def submit_repeat_or_correct(self, event, version):
        with suppress(LedgerError):
            self.accepted.add(self.rig.submit(event=f"invoice/{event}", version=version))

    @precondition(lambda self: self.accepted)
    @rule(which=ANY)
    def cancel(self, which):
        with suppress(LedgerError):
            id = self.pick(which).id
            requests.cancel(self.rig.ledger, SHOP, id)
            assert self.rig.arrived(id) == [], "a cancel succeeded for mail that was sent"

    # Workers

    @rule(gap=GAPS, fault=FAULTS)
    def send(self, gap, fault):
        self.rig.skip(gap)
        self.sim.fail_when(lambda request: fault)
        dispatch(self.rig.ledger)
        self.sim.fail_when(None)

    @rule(gap=GAPS)
    def work(self, gap):
        self.rig.skip(gap)
        self.rig.work()

    @rule(fate=st.sampled_from(["dies after sending", "dies before sending", "freezes"]))
    def lose_a_worker(self, fate):
        self.rig.skip("5s")
        claim = claims.claim_next(self.rig.ledger)
        if claim and fate == "freezes":
            self.frozen.append(claim)
        elif claim and fate == "dies after sending":
            sent = {name: getattr(claim, name) for name in ("key", "body", "operation_ids")}
            self.rig.ledger.provider("resend").send(Request(**sent, timeout=timedelta(seconds=8)))

    @precondition(lambda self: self.frozen)
    @rule()
    def wake_a_frozen_worker(self):
        transmit(self.rig.ledger, self.frozen.pop())

    # The provider

    @precondition(lambda self: self.sim.inbox)
    @rule(which=ANY, kind=st.sampled_from(["sent", "delivered", "bounced", "failed"]))
    def webhook(self, which, kind):
        mail = self.sim.inbox[which % len(self.sim.inbox)]
        assert self.rig.post_webhook(self.sim.webhook(mail, f"email.{kind}")).status_code == 200

    @rule(lag=st.sampled_from([0, 5, 100_000]), fault=st.sampled_from([None, None, Fault.html()]))
    def change_how_reads_go(self, lag, fault):
        self.sim.list_lag = timedelta(minutes=lag)
        self.sim.fail_reads(fault)

    # People

    @rule()
    def rotate_the_key(self):
        self.frozen.clear()
        self.rig.configure(secrets={"RESEND_API_KEY": self.sim.add_key()})

    @precondition(lambda self: self.accepted)
    @rule(
        which=ANY, name=st.sampled_from(sorted(ACTIONS)), actor=st.sampled_from([ONCALL, APPROVER])
    )
    def try_any_action(self, which, name, actor):
        self.act(name, self.pick(which), actor)

    @precondition(lambda self: self.accepted)
    @rule(which=ANY)
    def follow_the_advice(self, which):
        waiting = self.rig.rows(Operation, next="person")
        for actor in (ONCALL, APPROVER) if waiting else ():
            with self.rig.ledger.read() as tx:
                op = tx.operation(waiting[which % len(waiting)].id)
                action = recommended(tx, op)
            if action:
                self.act(action.name, op, actor)

    def pick(self, which):
        ops = self.rig.rows(Operation)
        return ops[which % len(ops)]

    def act(self, name, op, actor):
        receipt = self.sim.inbox[-1].id if self.sim.inbox else "none"
        form = {"note": "Why", "owner": "Who", "manual_check": "Looked", "receipt": receipt}
        with suppress(LedgerError):
            self.rig.act(name, op.id, actor, no_token=True, **form)
            self.approvals[op.chain_id or op.id] += name == "approve"

    # The promise

    @invariant()
    def the_promise_holds(self):
        ops = {op.id: op for op in self.rig.rows(Operation)}
        assert self.accepted <= ops.keys(), "an accepted email has vanished"
        assert self.rig.duplicates() == 0, "one operation was sent twice"

        copies = Counter()
        for mail in self.sim.inbox:
            op = ops[mail.tags[OPERATION_TAG]]
            copies[op.chain_id or op.id] += 1
            assert op.state in ("completed", "unknown", "sending"), "sent mail is called unsent"
            assert mail.created_at <= op.deadline, "mail left after its deadline"
        for original, count in copies.items():
            assert count <= 1 + self.approvals[original], "a resend had no approval"

        receipts = {(mail.tags[OPERATION_TAG], mail.id) for mail in self.sim.inbox}
        for op in ops.values():
            if op.state == "completed":
                assert (op.id, op.receipt) in receipts, "a receipt is not this email's"
            elif op.next == "none":
                assert op.reason in ENDINGS, "an email ended with no reason"

    def teardown(self):
        """Once all is well again, nothing is left waiting without an owner."""
        try:
            self.sim.fail_reads(None)
            self.rig.wait("20m", every="5m")
            self.rig.wait("10s", every="2s")
            self.the_promise_holds()
            stuck = list(self.rig.rows(Operation, next="automatic"))
            assert stuck == [] or self.sim.quirks.caches_5xx, "work is stuck"
            assert_totals_match_a_recount(self.rig.ledger)
        finally:
            self.rig.close()
            self.sim.stop()


@pytest.fixture
def explore(migrated_sqlite, tmp_path, monkeypatch):
    numbers = itertools.count()

    @seed(int(os.environ.get("PROMISE_SEED", "1")))
    def machine():
        folder = shutil.copytree(migrated_sqlite, tmp_path / str(next(numbers)))
        return Promise({"data_dir": folder}, monkeypatch)

    def explore(examples):
        limits = settings(
            max_examples=examples,
            stateful_step_count=40,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(machine, settings=limits)

    return explore


def test_the_promise_holds(explore):
    explore(int(os.environ.get("PROMISE_EXAMPLES", "8")))


def let_a_refusal_end_doubt(monkeypatch):
    learn = outcomes._learn

    def forgetful(tx, op, attempt, reply):
        if reply.outcome is not Outcome.UNKNOWN:
            op.doubt_since = None
        learn(tx, op, attempt, reply)

    monkeypatch.setattr(outcomes, "_learn", forgetful)


def let_doubt_change_its_key(monkeypatch):
    replay = claims._claim_replay

    def rekeyed(tx, op):
        claim = replay(tx, op)
        return claim and replace(claim, key=f"{claim.key}.{claim.attempt_seq}")

    monkeypatch.setattr(claims, "_claim_replay", rekeyed)


def let_a_replay_go_unchecked(monkeypatch):
    def only_the_deadline(op, terms, now):
        return op.stop or (Reason.DEADLINE if op.deadline <= now else None)

    monkeypatch.setattr(steps, "replay_bar", only_the_deadline)
    monkeypatch.setattr(steps, "key_window_end", lambda op, window: op.deadline)


@pytest.mark.parametrize(
    "remove_rule", [let_a_refusal_end_doubt, let_doubt_change_its_key, let_a_replay_go_unchecked]
)
def test_the_machine_notices_when_a_rule_is_removed(explore, monkeypatch, remove_rule):
    remove_rule(monkeypatch)
    with pytest.raises(AssertionError, match=r"sent twice|called unsent"):
        explore(200)
