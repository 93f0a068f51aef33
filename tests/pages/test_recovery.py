import pytest

from ledger.model import Operation
from simulator import Fault
from tests.support import scenes
from tests.support.pages import visit
from tests.support.rig import APPROVER, VIEWER
from tests.support.steps import report, run, sent


@pytest.mark.both_databases
def test_the_report_accounts_for_every_email(rig):
    scenes.unknown(rig, arrived=True)
    resent, left = scenes.unknown(rig), scenes.unknown(rig)
    rig.wait("16m")
    rig.act("request_resend", resent, note="Lost")
    rig.act("approve", resent, APPROVER, no_token=True)
    rig.wait("5m", every="1m")
    viewer = visit(rig, VIEWER)

    markdown = viewer.get("/triage/1/report.md").text
    for line in (
        "- Stopped. Its policy never replays: 3",
        "with nothing sent: 1",
        "- Resend approved: 1",
        "- Receipts confirmed in the provider's records: 2",
        f"one email or a batch: {len(rig.sends())}",
        "- Emails accepted: 1\n- Resends accepted: 1\n- Known duplicates: 0",
        "- May have been accepted, and waiting for a person: 1",
        left,
    ):
        assert line in markdown
    assert sum(len(rig.arrived(op.id)) for op in rig.rows(Operation)) == 2
    assert "Emails accepted 1 Resends accepted 1" in viewer.read("/triage/1/report")


def test_a_note_stays_text_in_markdown(rig):
    rig.act("close", scenes.refused(rig), note="``x`\n# Title\n[a](https://b.test)")

    markdown = visit(rig, VIEWER).get("/triage/1/report.md").text
    assert "- Closed ``` oncall: ``x` # Title [a](https://b.test) ```: 1\n" in markdown


def test_an_email_and_its_resend_count_once(rig):
    rig.add_cast()
    rig.set_policy("invoice", on_unknown="lookup", resendable=True)
    scenes.unknowns(rig, 20, arrived=True)
    scenes.unknowns(rig, 20)
    rig.wait("16m")
    run(rig, "request_resend", note="Lost")
    rig.sim.fail_next(Fault.accept_then_drop())
    run(rig, "approve", APPROVER)
    rig.wait("5m", every="1m")

    page = visit(rig, VIEWER).read("/triage/1/report")
    assert "Emails in the incident 40" in page
    assert "Emails accepted 20 Resends accepted 20 Known duplicates 0" in page


@pytest.mark.both_databases
def test_an_incident_keeps_mail_that_went_on_to_other_trouble(rig):
    rig.set_policy(on_unknown="lookup")
    id = scenes.refused(rig)
    rig.sim.fail_next(Fault.drop())
    rig.act("retry", id)
    rig.wait("1s")
    viewer = visit(rig, VIEWER)

    page = viewer.read("/triage/1/report")
    assert "Emails in the incident 1" in page
    assert "May have been accepted, and waiting for a person 1" in page
    assert id in viewer.get("/operations?q=incident:1").text


def test_mail_that_failed_after_its_first_attempt_is_not_reported_as_corrected(rig):
    id = rig.submit()
    rig.send()
    report(rig, id, "failed")
    assert "What was corrected Nothing yet." in visit(rig, VIEWER).read("/triage/1/report")


@pytest.mark.both_databases
def test_a_copy_is_not_called_a_resend(rig):
    id, _ = sent(rig)
    rig.act("request_copy", id, note="She rang")
    rig.act("approve", id, APPROVER, no_token=True)
    rig.wait("1s")

    page = visit(rig, VIEWER).read("/triage/1/report")
    assert "What was corrected Copy approved 1" in page
    assert "Resends accepted 0 Copies accepted, which recipients asked for 1" in page
    assert "What people wrote Copy requested oncall: She rang 1" in page
