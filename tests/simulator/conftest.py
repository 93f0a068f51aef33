import ssl
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from simulator import Simulator
from tests.support.processes import PATIENCE


class Clock:
    def __init__(self):
        self.time = datetime(2026, 8, 8, 17, 58, 15, 369000, UTC)

    def __call__(self):
        return self.time

    def advance(self, **amount):
        self.time += timedelta(**amount)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sim(clock):
    with Simulator(now=clock, rate_limit=None) as simulator:
        yield simulator


@pytest.fixture
def http(sim):
    # An empty TLS context saves loading the system's certificates for every test.
    with httpx.Client(
        base_url=sim.url,
        headers={"authorization": f"Bearer {sim.api_key}"},
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        timeout=PATIENCE,
        trust_env=False,
    ) as client:
        yield client


@pytest.fixture
def email():
    return {"from": "Acme <hi@acme.test>", "to": "jo@to.test", "subject": "Hi", "text": "Hello"}


@pytest.fixture
def send(http, email):
    def send(fields=None, *, key=None, api_key=None, patience=PATIENCE):
        headers = {"idempotency-key": key} if key is not None else {}
        if api_key:
            headers["authorization"] = f"Bearer {api_key}"
        timeout = httpx.Timeout(PATIENCE, read=patience)
        return http.post("/emails", json=email | (fields or {}), headers=headers, timeout=timeout)

    return send
