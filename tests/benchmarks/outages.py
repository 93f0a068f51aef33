"""The soak's bad weather: its provider goes down and flaps, and for a while so does the relay."""

import itertools
import threading
import time

from simulator import Fault
from tests.support.processes import wait_until
from tests.support.rig import email
from tests.support.smtp_relay import HANG
from tests.support.smtp_relay import Fault as RelayFault

POLICIES = {"login": {"priority": "urgent", "fallback_provider": "smtp"}}
LOGINS_AT_ONCE = 5  # few enough to go singly, so that three of them open the breaker


class Outages:
    """Each step waits for its effect at the providers, so none is skipped on a slow machine."""

    def __init__(self, sim, relay, submit):
        self.acknowledged = []
        self.in_mid_move = threading.Event()  # whoever runs the workers should kill them all now
        self._sim, self._relay, self._submit = sim, relay, submit
        self._serial = itertools.count()

    def play(self, *, flaps):
        self._go_down()
        self._relay.fail_next(RelayFault("accepted", HANG))
        self._send_logins_until(lambda: self._relay.faults_met, "an email in mid-move")
        self.in_mid_move.set()
        self._take_the_relay_down_too()
        for _ in range(flaps):
            self._recover()
            self._go_down()
        self._recover()

    def _go_down(self):
        relayed = len(self._relay.inbox)
        self._sim.fail_when(lambda request: Fault.accept_then_500())
        self._send_logins_until(lambda: len(self._relay.inbox) > relayed, "failover")

    def _take_the_relay_down_too(self):
        wait_until(lambda: not self.in_mid_move.is_set(), "the kill")
        self._relay.password, logins = "rotated", self._relay.logins
        self._send_logins_until(lambda: self._relay.logins > logins, "a refused login")
        del self._relay.password
        relayed = len(self._relay.inbox)
        self._send_logins_until(lambda: len(self._relay.inbox) > relayed, "the relay's return")

    def _recover(self):
        self._sim.fail_when(None)
        since = len(self._sim.inbox)

        def by_resend():
            return any(mail.to[0].startswith("login") for mail in self._sim.inbox[since:])

        self._send_logins_until(by_resend, "the provider's return")

    def _send_logins_until(self, happened, what):
        def send_more():
            numbers = [next(self._serial) for _ in range(LOGINS_AT_ONCE)]
            logins = [email(to=f"login{n}@to.test", category="login") for n in numbers]
            self.acknowledged += self._submit(logins, key=f"logins-{numbers[0]}")
            time.sleep(0.5)
            return happened()

        wait_until(send_more, what, seconds=180)
