"""Made the files beside it, which are what release 0.1.0 stored. It runs only on that release:

    git worktree add ../released 23b7f03
    PYTHONPATH=../released python tests/releases/0.1.0/make.py

The same story is played on each database. story.json holds what the apps and Resend saw of it.
"""
# ruff: noqa: I001 (it cannot tell that modules which have since moved are ours)

import json
import re
import sqlite3
import subprocess
import uuid
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from jobs.look_up import look_up
from ledger.access.audit import COMMAND_LINE
from ledger.access.keys import revoke_keys
from ledger.access.users import disable_user, hash_password
from ledger.actions import Form, bulk
from ledger.limits.pauses import pause
from ledger.model import Installation, Operation, Scope
from ledger.reports.search import Search
from ledger.sending.claims import claim_next
from ledger.storage.backup import back_up
from simulator import Fault, Simulator
from tests.support import postgres
from tests.support.rig import APPROVER, ONCALL, Rig, email

HERE = Path(__file__).parent
PASSWORD = "a password for tests"
RESEND_KEY = "re_for_tests"
SETTINGS = {
    "policy": {
        "default": {"fallback_from": "mail@backup.test"},
        "invoice": {"on_unknown": "lookup", "resendable": True},
        "reset": {"on_unknown": "lookup", "resendable": False, "owner": "accounts team"},
    },
    "cap": [{"period": "month", "emails": 1000}],
}
# Fields that intake rewrites. If it comes to do so differently, a repeat no longer matches.
VARIED = {
    "addresses": {
        "from": ' "Acme, Zoë" <Hello@ACME.test>',
        "to": ["Jo <Jo@bücher.test>", "b@to.test", "b@to.test"],
        "cc": "=?utf-8?b?Wm/Dqw==?= <zoe@to.test>",
        "bcc": ['"O\'Neil" <o+tag@to.test>'],
        "reply_to": "Help <help@acme.test>",
    },
    "words": {
        "subject": "  Grüße 👋 e\u0301, your code is 482913 ",
        "html": '<p>"a" &amp; b\r\n\u2028</p>\t',
        "text": "",
        "cc": [],
        "bcc": None,
    },
    "labels": {
        "tags": [{"name": "z", "value": "1"}, {"name": "category", "value": "Receipt"}],
        "headers": {"X-b": " two  words ", "List-Unsubscribe": "<https://acme.test/u>"},
        "topic_id": "b6d24b8e-af0b-4c3c-be0c-359bbd97381e",
    },
    "attachments": {
        "attachments": [
            {"filename": "a.txt", "content": "aGVs\r\nbG9=", "content_type": "text/plain"},
            {"filename": "b.bin", "content": [0, 255, 7], "inline_content_id": "b"},
            {"filename": "c.bin", "content": {"type": "Buffer", "data": [1, 2]}},
            {
                "filename": "d.ics",
                "content": "QkVHSU46VkNBTEVOREFS",
                "content_type": "text/calendar",
            },
            {"filename": False, "path": "https://acme.test/e.pdf"},
        ]
    },
    "template": {
        "template": {"id": "welcome", "variables": {"B": 2.0, "a": "é", "c": 0.5}},
        **dict.fromkeys(["from", "subject", "text"]),
    },
}


class Story:
    def __init__(self, rig):
        self.rig, self.sim = rig, rig.sim
        self.ids, self.requests, self.keys = {}, [], {}

    def ask(self, name, *, key="shop", keyed=True, **fields):
        body = email(**{"to": f"{name.replace(' ', '.')}@to.test", "subject": name} | fields)
        self.ids[name] = self.post("/emails", body, key, name if keyed else None)["id"]
        return self.ids[name]

    def post(self, path, body, key, idempotency_key):
        headers = {"Authorization": f"Bearer {self.keys[key]}"}
        headers |= {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        reply = self.rig.app.test_client().post(path, json=body, headers=headers)
        assert reply.status_code == 200, reply.json
        self.requests.append({"path": path, "headers": headers, "json": body, "got": reply.json})
        return reply.json

    def send(self, name, fault=None, **fields):
        self.sim.fail_next(*filter(None, [fault]))
        id = self.ask(name, **fields)
        self.rig.skip("1s")
        self.rig.send()
        return id

    def lose(self, name, category="invoice", **fields):
        """A success follows each loss, so that the breaker stays closed."""
        id = self.send(name, Fault.drop(), category=category, **fields)
        self.send(f"after {name}")
        return id

    def hear(self, id, kind, recipient=None):
        webhook = self.sim.webhook(self.rig.arrived(id)[0], kind, recipient)
        assert self.rig.post_webhook(webhook).status_code == 200

    def resend(self, id, name):
        self.rig.act("request_resend", id, note="The customer has nothing")
        self.rig.act("approve", id, APPROVER)
        [copy] = self.rig.rows(Operation, follows_id=id)
        self.ids[name] = copy.id
        return copy.id

    def play(self):
        rig = self.rig
        with rig.ledger.write() as tx:
            tx.session.query(Installation).update({"id": "0" * 32, "cookie_secret": "for tests"})
        rig.add_cast(hash_password(PASSWORD))
        self.keys = {app: rig.create_key(app) for app in ("shop", "billing", "revoked")}
        self.keys["trial"] = rig.create_key("shop", Scope.TRIAL)
        self.keys["metrics"] = rig.create_key("prometheus", Scope.METRICS)
        with rig.ledger.write() as tx:
            revoke_keys(tx, COMMAND_LINE, "revoked")
            disable_user(tx, COMMAND_LINE, "viewer")
        self.grow_old()
        rig.configure(
            **SETTINGS,
            app={"shop": {"events_url": f"{self.sim.url}/down", "events_secret_env": "SHOP"}},
            secrets={"SHOP": "whsec_c2hvcA=="},
        )
        self.settle_some()
        self.doubt_some()
        self.stop_in_the_middle()

    def grow_old(self):
        self.send("purged")
        self.rig.wait("400d")
        self.send("erased")
        self.rig.wait("15d")

    def settle_some(self):
        rig = self.rig
        for name, fields in VARIED.items():
            self.send(name, **fields)
        self.send("by event", keyed=False, key="billing", event="invoice/77", deadline="2h")
        self.send("trial", key="trial", to="delivered@resend.dev")
        self.hear(self.send("delivered"), "email.delivered")
        self.hear(self.send("bounced"), "email.bounced")
        self.hear(self.send("failed"), "email.failed")
        several = self.send("failed for one", to=["a@to.test", "b@to.test"], cc="c@to.test")
        self.hear(several, "email.delivered", "a@to.test")
        self.hear(several, "email.failed", "b@to.test")
        self.send("rejected", Fault.refuse(422, "validation_error", "Invalid `to` field."))
        self.send("from the fallback", sender="Acme <news@lapsed.test>")
        self.ask("scheduled", scheduled_at="2027-05-02T09:00:00+02:00")
        first = {"keyed": False, "event": "order/5", "to": "corrected@to.test"}
        self.ask("corrected", scheduled_at="in 1 hour", **first)
        self.send("correction", version=2, **first)
        self.run("cancel", self.ask("cancelled in bulk", scheduled_at="in 1 hour"))
        self.ask("expired", deadline="1m")
        rig.skip("2m")
        rig.work()

    def run(self, action, *ids, **form):
        with self.rig.ledger.write() as tx:
            run = bulk.select_for(tx, ONCALL, action, Search(ids=ids))
            bulk.start(tx, ONCALL, run, Form(**form))

    def doubt_some(self):
        rig = self.rig
        self.send("found", Fault.accept_then_drop(), category="invoice")
        original = self.lose("resent twice")
        rig.wait("16m")
        lost_too = self.resend(original, "first resend")
        self.sim.fail_next(Fault.drop())
        rig.work()
        self.send("between resends")
        for name in ("absent", "awaiting approval", "approved", "declined", "closed"):
            self.lose(name)
        self.lose("token requested", category="reset")
        rig.wait("16m")
        self.resend(lost_too, "second resend")
        rig.work()
        for name in ("awaiting approval", "declined"):
            rig.act("request_resend", self.ids[name], note="The customer called")
        rig.act("decline", self.ids["declined"], APPROVER, note="They have it")
        rig.act("close", self.ids["closed"], note="Not needed")
        rig.act("request_token", self.ids["token requested"])
        rig.act("claim", self.ids["absent"])
        self.lose("inconclusive")
        self.sim.fail_reads(Fault.error_500())
        rig.wait("5s", every="1s")
        self.sim.fail_reads(None)
        self.lose("too early")
        rig.work()

    def stop_in_the_middle(self):
        rig = self.rig
        self.resend(self.ids["approved"], "approved resend")
        assert look_up(rig.ledger)
        self.run("note", self.ids["absent"], note="Noted in bulk")
        self.sim.fail_next(Fault.accept_then_drop())
        batch = [email(to=f"batch{n}@to.test", subject=f"Nº {n}") for n in range(12)]
        for n, member in enumerate(self.post("/emails/batch", batch, "shop", "batch")["data"]):
            self.ids[f"batch {n}"] = member["id"]
        rig.send()
        self.sim.fail_next(Fault.drop())
        self.ask("to replay", **VARIED["words"])
        rig.send()
        self.ask("in flight")
        assert claim_next(rig.ledger)
        with rig.ledger.write() as tx:
            pause(tx, ONCALL, category="digest", why="Checking the template")
        self.ask("paused", category="digest")
        self.ask("queued")

    def told(self):
        ops = {op.id: op for op in self.rig.rows(Operation)}
        return {
            "now": self.rig.clock.now().isoformat(),
            "settings": SETTINGS,
            "password": PASSWORD,
            "resend_key": RESEND_KEY,
            "keys": self.keys,
            "emails": {name: self.describe(ops.get(id), id) for name, id in self.ids.items()},
            "requests": self.requests,
            "sends": [self.describe_send(request) for request in self.sim.sends],
        }

    def describe(self, op, id):
        if op is None:
            return {"id": id}
        key = self.keys["trial" if op.trial else op.app]
        client = self.rig.app.test_client()
        shown = client.get(f"/emails/{id}", headers={"Authorization": f"Bearer {key}"}).json
        return {"id": id, "key": key, "finding": op.finding, "shown": shown}

    def describe_send(self, request):
        taken = [m for m in self.sim.inbox if (m.key, m.created_at) == (request.key, request.at)]
        return {
            "at": request.at.isoformat(),
            "path": request.path,
            "key": request.key,
            "body": request.body.decode(),
            "answered": request.status is not None,
            "accepted": {mail.id: mail.last_event for mail in taken},
        }


def play(storage, backup):
    random = Random(1)
    with (
        patch("uuid.uuid4", lambda: uuid.UUID(int=random.getrandbits(128), version=4)),
        patch("secrets.token_bytes", lambda size=32: random.randbytes(size)),
        pytest.MonkeyPatch.context() as monkeypatch,
        Simulator() as sim,
    ):
        sim.api_key = sim.add_key(RESEND_KEY)
        with closing(Rig(sim, storage)) as rig:
            rig.lend_clock_to_webhook_verifier(monkeypatch)
            story = Story(rig)
            story.play()
            back_up(rig.ledger.database, rig.clock, backup, lambda *_: None)
            return story.told()


def dump_sqlite(path, name):
    with closing(sqlite3.connect(path)) as database:
        (HERE / name).write_text("\n".join(database.iterdump()) + "\n")


def dump_postgres(url):
    command = [postgres.find_programs() / "pg_dump", "--no-owner", "--rows-per-insert=1000", url]
    dump = subprocess.check_output(command, text=True)
    # Comments, psql's own commands and the session's settings differ between versions.
    (HERE / "postgres.sql").write_text(re.sub(r"(?m)^(--.*|\\.*|SET .*|)\n", "", dump))


def one_item_a_line(story):
    def lines(value):
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
        if isinstance(value, dict):
            return (
                "{\n" + ",\n".join(json.dumps(dict([pair]))[1:-1] for pair in value.items()) + "\n}"
            )
        return json.dumps(value)

    return (
        "{\n" + ",\n".join(f'"{name}": {lines(value)}' for name, value in story.items()) + "\n}\n"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as name, postgres.Cluster() as cluster:
        folder, url = Path(name), cluster.create_database()
        story = play({"data_dir": folder}, folder / "of-sqlite")
        assert play({"data_dir": folder, "database_url": url}, folder / "of-postgres") == story
        dump_sqlite(folder / "sendledger.db", "sqlite.sql")
        dump_sqlite(folder / "of-postgres", "backup.sql")
        dump_postgres(url)
        (HERE / "story.json").write_text(one_item_a_line(story))
