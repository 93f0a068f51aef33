from datetime import UTC, datetime, timedelta

import pytest

from ledger.checkup.smtp_intake import check_smtp_intake
from ledger.settings.smtp_intake import SmtpIntakeSection
from tests.support.smtp_intake import certificate, serving
from tests.support.smtp_relay import SmtpRelay


def check(**section):
    result = check_smtp_intake(SmtpIntakeSection(**section))
    return f"{result.status}: {result.seen}"


def test_it_says_whether_intake_is_listening(rig):
    with serving(rig) as port:
        assert check(port=port) == f"ok: It answers on 127.0.0.1 port {port}, to this machine only."
    assert check(port=port) == f"note: Nothing listens on 127.0.0.1 port {port}."


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize(("days", "status"), [(60, "ok"), (3, "note"), (-1, "fault")])
def test_it_reads_the_certificate_that_clients_are_shown(rig, tmp_path, security, days, status):
    ends = datetime.now(UTC) + timedelta(days=days)
    section = certificate(tmp_path, not_after=ends)[0] | {"security": security}
    with serving(rig, **section) as port:
        seen = check(port=port, **section)
    assert seen.startswith(status)
    assert seen.endswith("has expired." if days < 0 else f"until {ends:%Y-%m-%d}.")


def test_another_server_on_its_port_is_a_fault(tmp_path):
    with SmtpRelay(tmp_path) as relay:
        assert check(port=relay.port).endswith("it is another mail server.")
