import pytest

from ledger.model import Operation
from tests.support import scenes
from tests.support.pages import visit
from tests.support.rig import APPROVER, VIEWER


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
