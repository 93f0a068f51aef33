"""Whether each running process has the settings that the file and the others have."""

from collections.abc import Iterator

from ledger.checkup.results import Check, fault, note, ok
from ledger.core import Transaction
from ledger.running.roster import compare, running_processes


def check_processes(tx: Transaction) -> Iterator[Check]:
    standings = compare(running_processes(tx), tx.settings)
    for standing in standings:
        process = standing.process
        who = f"{process.name} ({process.command})"
        reload = f"Run `kill -HUP {process.pid}` on {process.host}"
        step = "Restart it" if standing.needs_restart else reload
        if standing.from_file:
            seen = f"{who} differs from the file in {', '.join(standing.from_file)}."
            if process.refusal:
                seen += f" Its last reload was refused: {process.refusal}"
            fix = f"{step}, or run this with that process's SENDLEDGER_* variables."
            yield note("Processes", seen, fix)
        if standing.from_others:
            seen = f"{who} differs from the other processes in {', '.join(standing.from_others)}."
            fix = f"Give all the same file and secrets. {step}."
            yield fault("Processes", seen, fix)
    if standings and not any(each.from_file or each.from_others for each in standings):
        yield ok("Processes", f"All that are running have these settings: {len(standings)}.")
