import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from simulator import Fault, Simulator
from tests.support.processes import PATIENCE, wait_until


@pytest.mark.parametrize(
    ("fault", "seen", "accepted"),
    [
        (Fault.refuse(451, "security_error"), 451, 0),
        (Fault.error_500(), 500, 0),
        (Fault.html(), 502, 0),
        (Fault.drop(), httpx.RemoteProtocolError, 0),
        (Fault.hang(), httpx.ReadTimeout, 0),
        (Fault.accept_then_500(), 500, 1),
        (Fault.accept_then_garble(), 200, 1),
        (Fault.accept_then_drop(), httpx.RemoteProtocolError, 1),
        (Fault.accept_then_hang(), httpx.ReadTimeout, 1),
    ],
)
def test_a_fault_then_a_replay_makes_one_email(sim, send, fault, seen, accepted):
    sim.fail_next(fault)
    if isinstance(seen, int):
        assert send(key="k").status_code == sim.sends[0].status == seen
    else:
        with pytest.raises(seen):
            send(key="k", patience=0.05 if seen is httpx.ReadTimeout else PATIENCE)
        wait_until(lambda: sim.sends and not sim.sends[0].running)
        assert sim.sends[0].status is None
    assert len(sim.inbox) == accepted
    assert [send(key="k").json()["id"]] == [email.id for email in sim.inbox]


def test_a_garbled_reply_cannot_be_read(sim, send):
    sim.fail_next(Fault.accept_then_garble())
    with pytest.raises(json.JSONDecodeError):
        send().json()


def test_a_refusal_carries_its_headers_and_may_have_no_name(sim, send):
    sim.fail_next(Fault.refuse(429, None, "Slow down", {"Retry-After": "7"}))
    reply = send()
    assert reply.json() == {"statusCode": 429, "message": "Slow down"}
    assert reply.headers["retry-after"] == "7"


def test_a_chooser_sees_the_payloads(sim, send):
    sim.fail_when(lambda request: Fault.html() if request.emails[0]["subject"] == "Bad" else None)
    assert [send({"subject": subject}).status_code for subject in ("Bad", "Good")] == [502, 200]
    sim.fail_when(None)
    assert send({"subject": "Bad"}).status_code == 200


def test_random_faults_repeat_with_the_seed(http, email):
    def statuses(seed):
        with Simulator(seed=seed, rate_limit=None) as sim:
            sim.add_key(http.headers["authorization"].removeprefix("Bearer "))
            sim.fail_randomly({Fault.html(): 0.3, Fault.error_500(): 0.3})
            return [http.post(f"{sim.url}/emails", json=email).status_code for _ in range(20)]

    assert statuses(1) == statuses(1) != statuses(2)
    assert set(statuses(1)) == {200, 500, 502}


def test_probabilities_cannot_exceed_one(sim):
    with pytest.raises(ValueError, match="more than 1"):
        sim.fail_randomly({Fault.html(): 0.6, Fault.drop(): 0.6})


def test_reads_and_sends_fail_separately(sim, send, http):
    sim.fail_next(Fault.error_500())
    sim.fail_reads(Fault.html(503))
    assert http.get("/emails").status_code == 503
    assert [send().status_code, send().status_code] == [500, 200]


def test_stopping_ends_hangs_and_refuses_connections_until_restarted(sim, send):
    sim.fail_next(Fault.accept_then_hang())
    with ThreadPoolExecutor() as pool:
        hung = pool.submit(send, key="k")
        wait_until(lambda: sim.inbox)
        sim.stop()
        assert isinstance(hung.exception(), httpx.RemoteProtocolError)
    with pytest.raises(httpx.ConnectError):
        send()
    sim.start()
    assert send(key="k").headers["idempotent-replayed"] == "true"
