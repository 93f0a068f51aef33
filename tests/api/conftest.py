import pytest


@pytest.fixture
def api(rig):
    return rig.api()
