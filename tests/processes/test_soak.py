from tests.benchmarks.soak import soak
from tests.support.postgres import Cluster


def test_a_short_soak_loses_nothing_and_sends_nothing_twice(tmp_path):
    with Cluster(durable=True) as one_to_crash:
        result = soak(tmp_path, one_to_crash, emails=4000, max_backoff="20s", timeout="2s")

    assert (result.duplicates, result.lost) == (0, 0)
    assert result.completed >= 0.99
    assert result.failed_over >= 3
    assert result.kills >= 1
    assert result.webhooks >= 400
