"""A throwaway ledger that follows one real policy, and can reach nothing but the simulator."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from dashboard.cli.drill.stand_ins import stand_in
from jobs.duties import duties, run_until_idle
from ledger.access.keys import Caller
from ledger.clock import ManualClock
from ledger.core import Ledger
from ledger.intake import requests
from ledger.limits.calendar import next_opening
from ledger.limits.holds import Holds
from ledger.model import Finding, Scope
from ledger.model.states import Next
from ledger.operations.outlook import outlook
from ledger.reports.operations.listing import listed
from ledger.settings import Cap, Policy, Settings
from simulator import Simulator

SHORTEST_STEP = timedelta(seconds=5)
MOST_STEPS = 200

_NO_CAP = Cap(period="day", emails=10**9)


@dataclass(frozen=True)
class Stage:
    ledger: Ledger
    sim: Simulator
    spare: Simulator | None  # plays the policy's fallback provider

    def await_send_window(self) -> None:
        settings, clock = self.ledger.settings, self.ledger.clock
        clock.sleep_until(clock.now() + SHORTEST_STEP)  # clear of the last request's rate slot
        window = settings.policy["default"].send_window
        if opens := window and next_opening(window, clock.now(), settings.timezone):
            clock.sleep_until(opens)

    def submit(self, recipient: str) -> str:
        """Always the same request for the same recipient, as an app's retry would be."""
        email = {"from": "drill@acme.test", "to": recipient, "subject": "Drill", "text": "Drill."}
        return requests.send(self.ledger, Caller("drill", Scope.SEND), email, key=recipient)

    def settle(self, id: str) -> None:
        """Let time pass until the ledger has done all that it will do for this operation."""
        worker = duties()
        for _ in range(MOST_STEPS):
            run_until_idle(self.ledger, worker)
            if (moment := self._next_moment(id)) is None:
                return
            self.ledger.clock.sleep_until(max(moment, self.ledger.clock.now() + SHORTEST_STEP))

    def _next_moment(self, id: str) -> datetime | None:
        with self.ledger.read() as tx:
            op = tx.operation(id)
            [row] = listed(tx, [op])
            if op.next is Next.AUTOMATIC:
                moments = (outlook(op, Holds(tx)).at or tx.now, op.give_up_at)
                return min(filter(None, moments))
        if op.in_doubt and row.lookup and row.lookup.finding in (None, Finding.TOO_EARLY):
            return row.lookup.due_at or tx.now
        return None


@contextmanager
def set_stage(real: Settings, policy: Policy, sim: Simulator) -> Iterator[Stage]:
    """Only what is named here is taken from the real settings: no storage, endpoint or secret."""
    clock = ManualClock(datetime.now(UTC))
    sim.now = clock.now
    with TemporaryDirectory(prefix="sendledger-drill-") as folder, ExitStack() as stack:
        settings = Settings(
            data_dir=Path(folder),
            timezone=real.timezone,
            cap=(_NO_CAP,),
        ).model_copy(update={"policy": {"default": policy}})
        providers = {policy.provider: stand_in(real.providers[policy.provider], sim, clock)}
        spare = None
        if fallback := policy.fallback_provider:
            spare = stack.enter_context(Simulator(now=clock.now))
            providers[fallback] = stand_in(real.providers[fallback], spare, clock)
        with Ledger(settings, clock=clock, providers=providers) as ledger:
            yield Stage(ledger, sim, spare)
