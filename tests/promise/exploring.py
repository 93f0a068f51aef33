"""Runs the machine, each example on a ledger of its own."""

import itertools
import shutil
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from ledger.core import Ledger
from ledger.settings import Settings
from tests.support.smtp_relay import SmtpRelay


@contextmanager
def explorer(folder):
    """Yields explore(kind of machine, examples, seed), which raises on a broken promise."""
    numbers = itertools.count()
    with Ledger(Settings(data_dir=folder / "empty")):
        pass

    def explore(kind, examples, number):
        @seed(number)
        def machine():
            data_dir = shutil.copytree(folder / "empty", folder / str(next(numbers)))
            return kind({"data_dir": data_dir}, relay, patch)

        limits = settings(
            max_examples=examples,
            stateful_step_count=20,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(machine, settings=limits)

    with SmtpRelay(folder) as relay, pytest.MonkeyPatch.context() as patch:
        yield explore
