"""A longer run of the state machine than the test suite has time for."""

import traceback
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks.lab import Figure
from tests.promise.exploring import explorer
from tests.promise.machine import Promise

EXAMPLES, SEEDS = 500, (1, 2)


def measure(lab):
    with ProcessPoolExecutor(len(SEEDS)) as pool:
        faults = pool.map(first_fault, [lab.new_folder() for _ in SEEDS], SEEDS)
        fault = next(filter(None, faults), None)
    yield Figure(f"{EXAMPLES} examples", fault or "none broken", "none broken", fault is None)


def first_fault(folder, seed):
    with explorer(folder) as explore:
        try:
            explore(Promise, EXAMPLES // len(SEEDS), seed)
        except AssertionError as broken:
            traceback.print_exc()  # with the history, which the seed alone may not bring back
            return str(broken).partition("\n")[0] or "broken"
    return None
