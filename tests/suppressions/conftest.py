import pytest

from tests.support.smtp_relay import SmtpRelay, fall_back_on


@pytest.fixture
def relay(rig, tmp_path):
    """The default policy's fallback provider."""
    with SmtpRelay(tmp_path) as relay:
        fall_back_on(rig, relay)
        yield relay
