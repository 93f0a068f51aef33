"""The clock is set back. The provider's is not, and nor is the time that really passes."""

from datetime import UTC, datetime, timedelta

import time_machine

from jobs.scheduler import Scheduler
from ledger.core import Ledger
from ledger.intake import requests
from tests.support.processes import wait_until
from tests.support.rig import SHOP, START, email

HOUR = timedelta(hours=1)


def test_a_running_worker_goes_on_sending(rig):
    rig.sim.now = lambda: START
    rig.sim.rate_limit = None
    with (
        time_machine.travel(datetime.now(UTC)) as system_clock,
        Ledger(rig.ledger.settings) as ledger,
        Scheduler(ledger),
    ):
        requests.send(ledger, SHOP, email(), key=None)
        wait_until(lambda: rig.states() == {"completed": 1})
        system_clock.shift(-HOUR)
        requests.send(ledger, SHOP, email(), key=None)
        wait_until(lambda: rig.states() == {"completed": 2})
    assert len(rig.sim.inbox) == 2
