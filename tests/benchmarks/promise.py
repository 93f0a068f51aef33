"""A longer run of the state machine than the test suite has time for."""

from tests.benchmarks.lab import Figure
from tests.promise.exploring import explorer
from tests.promise.machine import Promise

EXAMPLES = 500


def measure(lab):
    with explorer(lab.new_folder()) as explore:
        try:
            explore(Promise, EXAMPLES, 1)
        except AssertionError as broken:
            yield Figure(
                f"{EXAMPLES} examples", str(broken).partition("\n")[0], "none broken", False
            )
        else:
            yield Figure(f"{EXAMPLES} examples", "none broken", "none broken", True)
