import pytest

from tests.support.processes import Site

IMPATIENT = {"backoff": "20ms", "max_backoff": "100ms", "max_attempts": 30}


@pytest.fixture
def site(tmp_path, sim):
    """With no storage yet."""
    sim.rate_limit = 100  # so that some mail goes singly, and some in batches
    with Site(tmp_path, sim, policy={"default": IMPATIENT}) as site:
        yield site
