import gc
import shutil
from functools import cache, partial

import httpx
import pytest
from sqlalchemy import create_engine

from ledger.core import Ledger
from ledger.settings import Settings
from simulator import Fault, Simulator
from tests.support import postgres
from tests.support.rig import Rig
from tests.support.smtp_relay import SmtpRelay, use_relay
from tests.support.tools import required


class CompiledSql(dict):
    """SQLAlchemy compiles every statement anew for each engine, and each test has its own."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def shared_between_tests():
    """What is the same for all, and would otherwise take a third of the suite's time."""
    engines = partial(create_engine, execution_options={"compiled_cache": CompiledSql()})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ledger.storage.database.create_engine", engines)
        patch.setattr(
            "httpx._transports.default.create_ssl_context", cache(httpx.create_ssl_context)
        )
        gc.freeze()
        yield


def pytest_generate_tests(metafunc):
    """A test marked `both_databases` runs on each. Any other runs on SQLite."""
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("backend", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def backend(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture(scope="session")
def cluster():
    required(postgres.find_programs(), "PostgreSQL")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def migrated_postgres(cluster):
    url = cluster.create_database()
    with Ledger(Settings(database_url=url)):
        return url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    with Ledger(Settings(data_dir=folder)):
        return folder


@pytest.fixture
def storage(backend, tmp_path, request):
    """The settings that point at a new, empty ledger."""
    data_dir = tmp_path / "data"
    if backend == "sqlite":
        shutil.copytree(request.getfixturevalue("migrated_sqlite"), data_dir)
        yield {"data_dir": data_dir}
    else:
        cluster = request.getfixturevalue("cluster")
        url = cluster.create_database(like=request.getfixturevalue("migrated_postgres"))
        yield {"data_dir": data_dir, "database_url": url}
        cluster.drop_database(url)


@pytest.fixture
def sim():
    with Simulator() as running:
        yield running


@pytest.fixture
def rig(sim, storage, monkeypatch):
    rig = Rig(sim, storage)
    rig.lend_clock_to_webhook_verifier(monkeypatch)
    yield rig
    rig.close()


@pytest.fixture
def relay(rig, tmp_path):
    """The default policy's fallback provider."""
    with SmtpRelay(tmp_path) as running:
        use_relay(rig, running, fallback_provider="smtp")
        yield running


@pytest.fixture
def lose(rig):
    """Makes an unknown that is never replayed. `arrives` is the truth that the ledger lacks."""
    rig.set_policy(on_unknown="lookup", resendable=True)

    def lose(*, arrives, **fields):
        rig.sim.fail_next(Fault.accept_then_drop() if arrives else Fault.drop())
        id = rig.submit(**fields)
        rig.send()
        assert rig.op(id).state == "unknown"
        return id

    return lose


@pytest.fixture
def absent(rig, lose):
    id = lose(arrives=False)
    rig.wait("15m")
    assert rig.lookup(id).finding == "absent"
    return id
