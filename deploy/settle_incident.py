"""Settles an incident of unknown mail through the operator API, with two people's keys.

    SETTLE_KEY=... python settle_incident.py URL request INCIDENT --note "Why it must go"
    SETTLE_KEY=... python settle_incident.py URL approve INCIDENT

`request` takes the steps that cannot duplicate, and asks for a resend of what the provider does
not have. `approve` shows somebody else those requests and their evidence, and asks before it acts.
"""

import argparse
import os
import sys
import time
from contextlib import suppress

import httpx

CANNOT_DUPLICATE = ("replay", "settle", "look_up")
POLL_SECONDS = 0.3


class NothingSelected(SystemExit):
    pass


class Ledger:
    def __init__(self, url, key):
        self._client = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"})

    def get(self, path):
        return self._read(self._client.get(f"/ops/{path}"))

    def post(self, path, **body):
        return self._read(self._client.post(f"/ops/{path}", json=body))

    def select(self, incident, action):
        return self.post("runs", action=action, q=incident["q"], as_recommended=True)

    def finish(self, run, **form):
        run = self.post(f"runs/{run['id']}/start", **form)
        while run["status"] == "running":
            time.sleep(POLL_SECONDS)
            run = self.get(f"runs/{run['id']}")
        print(f"{run['action']}: {run['acted']} of {run['total']}")
        for skipped in run["skipped_because"]:
            print(f"  skipped {skipped['emails']}: {skipped['explanation']}")

    def _read(self, response):
        if response.is_error:
            error = response.json()
            kind = NothingSelected if error["name"] == "nothing_selected" else SystemExit
            raise kind(error["message"])
        return response.json()


def recommended(incident):
    return {step["action"]: step for step in incident["steps"]}


def take_where_recommended(ledger, incident, action, **form):
    with suppress(NothingSelected):  # the worker settles mail too, at any moment
        ledger.finish(ledger.select(incident, action), **form)


def request(ledger, path, note):
    incident = ledger.get(path)
    for action in CANNOT_DUPLICATE:
        take_where_recommended(ledger, incident, action)
    while "look_up" in recommended(ledger.get(path)):
        time.sleep(POLL_SECONDS)  # a lookup cannot say "absent" before `lookup_settle` has passed
    take_where_recommended(ledger, incident, "request_resend", note=note)


def approve(ledger, path):
    step = recommended(incident := ledger.get(path)).get("approve")
    if step is None or step["refusal"]:
        sys.exit(step["refusal"] if step else "Nothing waits for approval.")
    run = ledger.select(incident, "approve")
    for asked in run["preview"]["requests"]:
        print(f"{asked['requested_by']} asks to resend {asked['emails']}: {asked['reason']}")
        print(f"  {asked['explanation']}")
    if input("Approve, and confirm that none holds a one-time token? [y/N] ").lower() != "y":
        sys.exit("Nothing was approved.")
    ledger.finish(run, no_token=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("url")
    parser.add_argument("part", choices=["request", "approve"])
    parser.add_argument("incident", type=int)
    parser.add_argument("--note", default="")
    given = parser.parse_args()
    key = os.environ.get("SETTLE_KEY") or parser.error("Set SETTLE_KEY to your operator key.")
    ledger, path = Ledger(given.url, key), f"incidents/{given.incident}"
    if given.part == "request":
        request(ledger, path, given.note)
    else:
        approve(ledger, path)
    print(f"{ledger.get(path)['waiting']} still waiting for a person")


if __name__ == "__main__":
    main()
