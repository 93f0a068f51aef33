import json
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from simulator.__main__ import main
from tests.support.processes import PATIENCE


@pytest.fixture
def remote(pytestconfig):
    command = [sys.executable, "-m", "simulator", "--rate-limit", "0"]
    command += ["--domain", "Shop.test", "--domain", "Post <post@müller.test>"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as process:
        try:
            access = json.loads(process.stdout.readline())
            headers = {"authorization": f"Bearer {access['api_key']}"}
            with httpx.Client(
                base_url=access["url"], headers=headers, timeout=PATIENCE, trust_env=False
            ) as client:
                yield client
        finally:
            process.terminate()


def test_a_separate_process_is_steered_and_inspected_over_http(remote, email):
    for bad in ({"faults": {"typo": 1}}, {"faults": {"drop": "often"}}, {"rate_limit": -1}):
        assert remote.post("/_simulator/settings", json=bad).status_code == 422
    remote.post("/_simulator/settings", json={"rate_limit": 50})
    assert remote.post("/emails", json=email).headers["ratelimit-limit"] == "50"
    remote.post("/_simulator/settings", json={"faults": {"accept_then_500": 1}})
    remote.post("/emails", json=email | {"subject": "Lost"})

    summary = remote.get("/_simulator/summary").json()
    assert summary["requests"] == {"200": 1, "500": 1}
    assert [each["subject"] for each in summary["inbox"]] == ["Hi", "Lost"]


def test_an_app_is_tested_with_its_own_domains(remote, email):
    senders = ["a@shop.test", "a@xn--mller-kva.test", "a@acme.test", "a@other.test"]
    replies = [remote.post("/emails", json=email | {"from": sender}) for sender in senders]

    assert [reply.status_code for reply in replies] == [200, 200, 200, 403]
    inbox = remote.get("/_simulator/inbox").json()["data"]
    assert inbox[0] == email | {"from": "a@shop.test", "id": replies[0].json()["id"]}


def test_what_is_not_a_domain_is_named():
    result = CliRunner().invoke(main, ["--domain", "https://shop.test"])
    assert result.exit_code == 2
    assert "'https://shop.test' is not a domain" in result.output
