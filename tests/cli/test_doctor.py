import os
import re
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from dashboard.cli.doctor import doctor
from jobs.dispatch import Dispatcher
from ledger.checkup import webhooks
from ledger.model import Worker
from tests.support.postgres import free_port
from tests.support.processes import Site, wait_until
from tests.support.rig import Rig


@pytest.fixture
def site(tmp_path, sim, storage):
    policy = {"default": {"fallback_from": "mail@backup.test"}}
    with Site(tmp_path, sim, **storage, policy=policy) as site:
        yield site


@pytest.fixture
def rig(sim, storage):
    """The site's ledger, as it was ten minutes ago."""
    rig = Rig(sim, storage, start=datetime.now(UTC) - timedelta(minutes=10))
    yield rig
    rig.close()


@pytest.fixture
def examine(site, monkeypatch):
    def examine(*options):
        monkeypatch.chdir(site.folder)
        environment = dict.fromkeys(os.environ) | site.environment
        return CliRunner().invoke(doctor, options, env=environment, catch_exceptions=False)

    return examine


def faults(result):
    """Each fault's subject, with what it says. All of them must come with a fix."""
    found = re.findall(r"^fault +(.{13})(.*(?:\n .*)*)", result.output, re.MULTILINE)
    assert all("Fix: " in text for _, text in found)
    assert result.exit_code == bool(found)
    return {subject.strip(): text for subject, text in found}


def test_a_running_installation_passes_the_test_send(site, sim):
    sim.webhook_url = f"{site.serve().url}/webhooks/resend"
    wait_until(lambda: site.rows(Worker))

    result = site.run("doctor", "--send-test")

    assert result.returncode == 0, result.stdout
    [email] = sim.inbox
    assert email.to == ["delivered@resend.dev"]
    assert len(sim.sends) == 2
    assert f"{email.id} and {email.id}: the same id" in result.stdout
    assert re.search(r"ok +Webhooks +The latest arrived", result.stdout)


@pytest.mark.both_databases
def test_it_sends_nothing_unless_asked_and_misses_the_worker(examine, sim):
    result = examine()

    assert list(faults(result)) == ["Worker"]
    assert "can send and read" in result.output
    assert "backup.test is verified" in result.output
    assert "sendledger user add" in result.output
    assert not sim.sends


def test_a_worker_that_has_gone_quiet_is_a_fault(examine, rig):
    Dispatcher(rig.ledger)()

    assert "last was seen 10 min" in faults(examine())["Worker"]


def test_invalid_settings_are_named(examine, site):
    site.configure(policy={"default": {"max_atempts": 3}})

    assert "The nearest is max_attempts" in faults(examine())["Settings"]


def test_the_key_is_still_checked_when_the_database_is_down(examine, site):
    site.configure(database_url=f"postgresql://app:hunter2@127.0.0.1:{free_port()}/mail")
    result = examine()

    assert list(faults(result)) == ["Database"]
    assert "can send and read" in result.output
    assert "hunter2" not in result.output


def test_a_database_that_others_can_read_is_a_fault(examine, storage):
    (storage["data_dir"] / "sendledger.db").chmod(0o644)

    assert "chmod 600" in faults(examine())["Files"]


@pytest.mark.parametrize(
    ("key", "expected"),
    [("", "is not set"), ("re_wrong", "refused the key"), ("re_limited", "can send but not read")],
)
def test_a_key_that_falls_short_is_a_fault(examine, site, sim, key, expected):
    sim.add_key("re_limited", sending_only=True)
    site.variables["RESEND_API_KEY"] = key

    assert expected in faults(examine())["Resend key"]


def test_an_unreachable_provider_is_a_fault(examine, sim):
    sim.stop()
    found = faults(examine("--send-test"))

    assert "resend.url" in found["Resend key"]
    assert "connect_failed" in found["Test send"]


def test_senders_and_fallbacks_must_be_verified(examine, rig, sim):
    sim.domains["backup.test"] = "pending"
    rig.submit(sender="hello@elsewhere.test")
    rig.submit()
    result = examine()

    assert "backup.test is not verified: it is pending" in faults(result)["Fallback"]
    assert "elsewhere.test is not a sending domain" in faults(result)["Sender"]
    assert "acme.test is verified" in result.output


def test_an_account_that_is_held_is_a_fault(examine, rig, sim):
    sim.daily_quota = 0
    rig.submit()
    rig.send()

    assert "out of quota" in faults(examine())["Sending"]


def test_mail_without_a_webhook_is_a_fault(examine, rig):
    rig.submit()
    rig.send()
    assert "/webhooks/resend" in faults(examine())["Webhooks"]

    rig.app.test_client().post("/webhooks/resend", data=b"{}")
    assert "Copy RESEND_WEBHOOK_SECRET again" in faults(examine())["Webhooks"]


def test_the_test_send_notices_a_lost_key_and_a_missing_webhook(examine, sim, monkeypatch):
    monkeypatch.setattr(webhooks, "WAIT_AFTER_TEST", timedelta(seconds=0.1))
    sim.deduplicate = False
    assert "a replay would duplicate" in faults(examine("--send-test"))["Test send"]

    sim.deduplicate = True
    assert "None has arrived" in faults(examine("--send-test"))["Webhooks"]


def test_an_smtp_installation_needs_its_password_and_no_resend_key(examine, site, sim):
    smtp = {"host": "127.0.0.1", "port": free_port(), "username": "mailer"}
    site.configure(smtp=smtp, policy={"default": {"provider": "smtp"}})
    site.variables.clear()

    assert list(faults(examine())) == ["SMTP", "Worker"]
    assert not sim.requests
