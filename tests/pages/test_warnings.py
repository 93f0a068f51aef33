from ledger.model import AuditEntry, SenderWarning
from simulator import Fault
from tests.support.pages import text_of, visit
from tests.support.rig import MANAGER, ONCALL, VIEWER

BROKEN = "news@broken.test"


def acknowledge(visitor, seq=1, owner="platform", note="Asked for the DNS records"):
    return visitor.submit(f"/warnings/{seq}/acknowledge", owner=owner, note=note)


def refuse_one(rig, **fields):
    rig.submit(sender=BROKEN, **fields)
    rig.work()


def test_a_warning_tells_the_whole_episode(rig):
    rig.set_policy("receipt", fallback_from="mail@backup.test")
    assert "Nothing to review" in visit(rig, VIEWER).read("/warnings")
    refuse_one(rig, category="receipt")
    rig.skip("30m")
    refuse_one(rig, app="billing")

    page = visit(rig, VIEWER).read("/warnings")

    for expected in [
        "news@broken.test is being refused Open Not acknowledged",
        "Saved by fallback 1 Stranded 1",
        "The broken.test domain is not verified",
        "Not added at Resend",
        "Fallback mail@backup.test First seen 3 Mar 12:00 Last seen 3 Mar 12:30",
        "Apps billing, shop",
        "Add broken.test on Resend’s Domains page",
        "Retry 1 email… This needs the oncall role.",
        "Acknowledge This needs the manager role.",
    ]:
        assert expected in page


def test_an_acknowledged_warning_stays_open_until_its_fault_ends(rig):
    refuse_one(rig)
    manager = visit(rig, MANAGER)

    page = text_of(acknowledge(manager))

    assert "is being refused Open Acknowledged" in page
    assert "Owner: platform. The fault is not fixed yet. Asked for the DNS records" in page
    assert len(rig.rows(AuditEntry, action="acknowledge")) == 1

    rig.sim.domains["broken.test"] = "verified"
    rig.wait("2m")
    page = manager.read("/warnings")
    assert "Nothing to review" in page
    assert "Its domain is verified." in page.partition("History")[2]
    assert "1 stranded" in page


def test_a_closed_warning_waits_to_be_acknowledged_and_a_recurrence_is_new(rig):
    refuse_one(rig)
    rig.sim.domains["broken.test"] = "verified"
    rig.wait("2m")
    rig.sim.domains["broken.test"] = "failed"
    refuse_one(rig)

    page = visit(rig, VIEWER).read("/warnings")

    assert "is being refused Open Not acknowledged Warning 2" in page
    assert "was refused Closed Not acknowledged Warning 1" in page


def test_stranded_mail_is_retried_or_revived_from_its_warning(rig):
    late, timely = rig.submit(sender=BROKEN, deadline="10m"), rig.submit(sender=BROKEN)
    rig.work()
    rig.sim.domains["broken.test"] = "verified"
    rig.wait("1h")
    oncall = visit(rig, ONCALL)
    assert "Retry 1 email… Revive 1 email…" in oncall.read("/warnings/1")
    assert 'name="q" value="warning:1 next:person"' in oncall.get("/warnings/1").text

    for action in ("retry", "revive"):
        preview = oncall.submit("/runs", action=action, q="warning:1 next:person")
        oncall.submit(preview.request.path)
        rig.work()

    assert [len(rig.arrived(id)) for id in (late, timely)] == [1, 1]
    assert "Stranded 0" in oncall.read("/warnings/1")


def test_acknowledging_is_refused_with_the_reason(rig):
    refuse_one(rig)
    manager = visit(rig, MANAGER)

    assert acknowledge(visit(rig, ONCALL)).status_code == 403
    assert acknowledge(manager, seq=2).status_code == 404
    assert "Give an owner." in text_of(acknowledge(manager, owner=" "))
    assert "Give a note." in text_of(acknowledge(manager, note=""))
    assert rig.rows(SenderWarning, acknowledged_at=None)
    acknowledge(manager)
    assert "manager has already acknowledged" in text_of(acknowledge(manager))
    assert manager.get("/warnings?before=soon").status_code == 422


def test_a_providers_message_and_a_note_stay_text_without_links(rig):
    message = "<img src=x> is not verified, see https://app.test/reset?token=MARKER"
    rig.sim.fail_next(Fault.refuse(403, "validation_error", message))
    refuse_one(rig)

    page = acknowledge(visit(rig, MANAGER), note="<script>alert(1)</script>").text

    assert "&lt;img src=x&gt;" in page
    assert "&lt;script&gt;alert(1)" in page
    assert "MARKER" not in page
