import json
import subprocess
import sys

import httpx
import pytest


@pytest.fixture
def remote(pytestconfig):
    command = [sys.executable, "-m", "simulator", "--rate-limit", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as process:
        try:
            access = json.loads(process.stdout.readline())
            headers = {"authorization": f"Bearer {access['api_key']}"}
            with httpx.Client(base_url=access["url"], headers=headers, trust_env=False) as client:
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
