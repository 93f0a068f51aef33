"""What the benchmarks share: a simulator in its own process, sites to measure, and figures."""

import io
import itertools
import json
import os
import shutil
import sys
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import httpx

from ledger.intake import requests
from tests.support.processes import Process, Site, clean_environment
from tests.support.rig import SHOP, email

DATABASES = ("SQLite", "PostgreSQL")
RAISED_CAP = [{"period": "day", "amount": "100000"}]
TWO_KB = "Thank you for your order. " * 79


class Figure(NamedTuple):
    what: str
    value: str
    target: str = ""
    met: bool | None = None


class RemoteSimulator:
    def __init__(self, folder, *, rate_limit=10, latency=0.05):
        options = [f"--rate-limit={rate_limit}", f"--latency={latency}"]
        command = [sys.executable, "-m", "simulator", *options]
        self.process = Process(command, folder, clean_environment())
        access = json.loads(self.process.wait_for_output(r"\{.*\}")[0])
        self.url, self.api_key = access["url"], access["api_key"]
        self.webhook_secret = access["webhook_secret"]
        self._control = httpx.Client(base_url=f"{self.url}/_simulator", timeout=60, trust_env=False)

    def accepted(self):
        return self._control.get("counts").json()["accepted"]

    def summary(self):
        return self._control.get("summary").json()


class Lab:
    def __init__(self, folder, cluster, against=None):
        self.cluster = cluster
        self.against = against  # another checkout, to compare with
        self._folders = (folder / str(number) for number in itertools.count())

    def new_folder(self):
        folder = next(self._folders)
        folder.mkdir()
        return folder

    def storage(self, database):
        url = {"database_url": self.cluster.create_database()} if database == "PostgreSQL" else {}
        return {"data_dir": self.new_folder(), **url}

    def copy_of(self, storage):
        copy = {"data_dir": self.new_folder()}
        if url := storage.get("database_url"):
            return copy | {"database_url": self.cluster.create_database(like=url)}
        shutil.copytree(storage["data_dir"], copy["data_dir"], dirs_exist_ok=True)
        return copy

    @contextmanager
    def site(self, database="SQLite", *, simulator=None, **settings):
        """Yields a site with default settings but for its cap, and the simulator it sends to."""
        folder = self.new_folder()
        sim = RemoteSimulator(folder, **simulator or {})
        try:
            with ExitStack() as stack:
                site = Site(folder, sim, **self.storage(database) | settings, cap=RAISED_CAP)
                yield stack.enter_context(site), sim
                with without_logs():
                    stack.close()
        finally:
            sim.process.destroy()


def without_logs():
    """A site prints its processes' logs as it closes."""
    return redirect_stdout(io.StringIO())


def queue_up(site, count, **fields):
    """Store a backlog of 2 KB emails, before any worker runs."""
    for start in range(0, count, 100):
        batch = [email(to=f"c{start + n}@to.test", text=TWO_KB, **fields) for n in range(100)]
        requests.send_batch(site.ledger, SHOP, batch, key=f"backlog-{start}")


def cpu_seconds(pids):
    """So far, over all their threads. Linux only."""
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def percentile(samples, percent):
    return sorted(samples)[min(len(samples) - 1, len(samples) * percent // 100)]


def milliseconds(seconds):
    decimals = 0 if seconds >= 0.01 else 1 if seconds >= 0.001 else 2
    return f"{seconds * 1000:.{decimals}f} ms"
