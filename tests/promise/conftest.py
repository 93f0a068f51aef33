import pytest

from tests.promise.exploring import explorer


@pytest.fixture
def explore(tmp_path):
    with explorer(tmp_path) as explore:
        yield explore
