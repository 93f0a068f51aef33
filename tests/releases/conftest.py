"""A ledger as a release left it, opened by today's code beside the Resend account of that day."""

import json
import sqlite3
import uuid
from contextlib import closing
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import httpx
import psycopg
import pytest

from tests.support.processes import PATIENCE
from tests.support.rig import Rig

RELEASE = Path(__file__).with_name("0.1.0")


@pytest.fixture
def story():
    """What the apps and Resend saw. 0.1.0/make.py tells it."""
    story = SimpleNamespace(**json.loads((RELEASE / "story.json").read_text()))
    story.ids = {name: mail["id"] for name, mail in story.emails.items()}
    return story


@pytest.fixture
def open_ledger(story, sim, monkeypatch):
    rigs = []

    def open_ledger(storage):
        sim.api_key = sim.add_key(story.resend_key)
        _accept_again(sim, story.sends)
        rigs.append(Rig(sim, storage | story.settings, start=datetime.fromisoformat(story.now)))
        rigs[-1].lend_clock_to_webhook_verifier(monkeypatch)
        return rigs[-1]

    yield open_ledger
    for rig in rigs:
        rig.close()


@pytest.fixture
def rig(open_ledger, backend, tmp_path, request):
    if backend == "sqlite":
        _load_sqlite("sqlite.sql", tmp_path / "sendledger.db")
        return open_ledger({"data_dir": tmp_path})
    url = request.getfixturevalue("cluster").create_database()
    with psycopg.connect(url) as connection:
        connection.execute((RELEASE / "postgres.sql").read_text())
    return open_ledger({"data_dir": tmp_path, "database_url": url})


@pytest.fixture
def backup(tmp_path):
    return _load_sqlite("backup.sql", tmp_path / "ledger.backup")


def _load_sqlite(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((RELEASE / dump).read_text())
    return path


def _accept_again(sim, sends):
    accepted = [send for send in sends if send["accepted"]]
    receipts = (uuid.UUID(receipt) for send in accepted for receipt in send["accepted"])
    with (
        patch("simulator.inbox.uuid", SimpleNamespace(uuid4=lambda: next(receipts))),
        httpx.Client(
            base_url=sim.url, timeout=PATIENCE, headers={"Authorization": f"Bearer {sim.api_key}"}
        ) as http,
    ):
        for send in accepted:
            sim.now = lambda at=send["at"]: datetime.fromisoformat(at)
            headers = {"Idempotency-Key": send["key"], "Content-Type": "application/json"}
            http.post(send["path"], content=send["body"], headers=headers).raise_for_status()
    last_events = {id: event for send in accepted for id, event in send["accepted"].items()}
    for mail in sim.inbox:
        mail.last_event = last_events[mail.id]
    sim.requests.clear()
