import logging
import os

import pytest
import structlog
from click.testing import CliRunner

from dashboard.cli import main
from tests.support.postgres import free_port
from tests.support.processes import clean_environment


@pytest.fixture
def sendledger(storage, tmp_path, monkeypatch):
    """Runs a command in this process, on the same storage as `rig`, and undoes its set-up."""
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)
    for name, value in storage.items():
        monkeypatch.setenv(f"SENDLEDGER_{name.upper()}", str(value))
    monkeypatch.setenv("SENDLEDGER_RESEND__URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.root, "handlers", [])
    umask = os.umask(0o077)

    def run(*arguments, input=None):
        return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)

    yield run
    os.umask(umask)
    structlog.reset_defaults()
