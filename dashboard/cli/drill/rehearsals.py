"""The three failures, and the judgement of each by what truly reached the simulator."""

from collections.abc import Callable
from dataclasses import dataclass

from dashboard.cli.drill.stage import Stage
from ledger.model import Operation
from ledger.model.states import Next, State
from ledger.sending.claims import claim_next
from simulator import Fault


@dataclass(frozen=True)
class Score:
    rehearsal: str
    requests: int
    accepted: int
    op: Operation

    @property
    def duplicated(self) -> bool:
        return self.accepted > 1

    @property
    def lost(self) -> bool:
        """Unsent mail is not lost while the ledger says so to somebody."""
        flagged = self.op.next is Next.PERSON and self.op.state is not State.COMPLETED
        return self.accepted == 0 and not flagged


def _interrupt_before_request(stage: Stage, recipient: str) -> str:
    id = stage.submit(recipient)
    claim_next(stage.ledger)  # the attempt is committed, and its worker is never heard of again
    return id


def _time_out_after_submission(stage: Stage, recipient: str) -> str:
    stage.sim.fail_next(Fault.accept_then_hang())
    return stage.submit(recipient)


def _arrive_again(stage: Stage, recipient: str) -> str:
    stage.submit(recipient)
    stage.settle(stage.submit(recipient))  # a repeat before it is sent, and another after
    return stage.submit(recipient)


_REHEARSALS: dict[str, Callable[[Stage, str], str]] = {
    "interruption before the request": _interrupt_before_request,
    "timeout after submission": _time_out_after_submission,
    "duplicate arrival": _arrive_again,
}


def rehearse(stage: Stage) -> list[Score]:
    return [_score(stage, name) for name in _REHEARSALS]


def _score(stage: Stage, rehearsal: str) -> Score:
    recipient, earlier_requests = f"{rehearsal.split()[0]}@drill.test", len(stage.sim.sends)
    stage.await_send_window()
    id = _REHEARSALS[rehearsal](stage, recipient)
    stage.settle(id)
    with stage.ledger.read() as tx:
        return Score(
            rehearsal,
            requests=len(stage.sim.sends) - earlier_requests,
            accepted=sum(email.to == [recipient] for email in stage.sim.inbox),
            op=tx.operation(id),
        )
