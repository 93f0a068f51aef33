"""The operator API says and does what the pages do."""

from simulator import Fault
from tests.support import scenes
from tests.support.ops import script
from tests.support.rig import ADMIN, APPROVER, MANAGER, ONCALL, VIEWER


def test_status_follows_a_pause_and_its_end(rig):
    oncall = script(rig, ONCALL)
    assert oncall.read("/ops/status")["verdict"] == "no_worker"
    scenes.refused(rig)
    pause = oncall.do("/ops/pauses", note=" Wrong prices ", app=None)
    held = rig.submit()
    scenes.keep_worker_alive(rig)

    status = oncall.read("/ops/status")

    assert (status["verdict"], status["headline"]) == ("paused", "Sending is paused")
    assert (status["backlog"]["held"], status["needs_a_person"]) == (1, 1)
    assert "oncall paused all mail (Wrong prices)" in status["holds"][0]["explanation"]
    assert status["pauses"] == oncall.read("/ops/pauses")["data"] == [pause]
    assert oncall.do("/ops/pauses", note="Again", expect=409)["name"] == "conflict"
    oncall.do(f"/ops/pauses/{pause['id']}/resume")
    rig.wait("2s")
    assert len(rig.arrived(held)) == 1


def test_the_search_is_the_pages_and_goes_page_by_page(rig):
    ids = [rig.submit(to="jane@to.test") for _ in range(3)]
    rig.submit()
    viewer = script(rig, VIEWER)

    first = viewer.read("/ops/operations", q="Jane <JANE@to.test>", limit=2)
    second = viewer.read("/ops/operations", q="jane@to.test", after=first["after"])

    assert [op["id"] for op in first["data"] + second["data"]] == ids[::-1]
    assert second["after"] is None
    assert viewer.read("/ops/operations", q="state:unattempted")["total"] == 4


def test_an_operation_has_its_trail_and_steps_and_no_code_or_body(rig):
    subject = "Your code is 482913"
    id = scenes.refused(rig, f"Cannot send “{subject}”", subject=subject, text="Private words")
    rig.act("note", id, note="Asked the app's owner")

    seen = {a: script(rig, a).read(f"/ops/operations/{id.upper()}") for a in (VIEWER, ONCALL)}

    assert [step["event"] for step in seen[VIEWER]["trail"]] == [
        *("received", "attempt_ended", "noted")
    ]
    assert seen[VIEWER]["trail"][1]["attempt"]["status"] == 422
    assert {step["refusal"] for step in seen[VIEWER]["steps"]} == {"This needs the oncall role."}
    assert {"retry", "close"} <= {s["action"] for s in seen[ONCALL]["steps"] if s["allowed"]}
    assert "482913" not in str(seen)
    assert "Private words" not in str(seen)


def test_a_step_is_taken_or_refused_with_what_is_in_the_way(rig):
    id, oncall = rig.submit(), script(rig, ONCALL)

    taken = oncall.do(f"/ops/operations/{id}/cancel", note="Wrong customer")

    assert (taken["state"], taken["trail"][-1]["actor"]) == ("cancelled", "oncall")
    assert oncall.do(f"/ops/operations/{id}/retry", expect=409)["message"].endswith(".")
    oncall.do(f"/ops/operations/{id}/recall", expect=404)
    oncall.do("/ops/operations/nothing/cancel", expect=404)
    rig.wait("5s")
    assert rig.sim.inbox == []


def test_an_approval_names_the_evidence_that_was_seen_and_is_not_its_authors(rig):
    id = scenes.awaiting_approval(rig)
    path, author, approver = f"/ops/operations/{id}", script(rig, ONCALL), script(rig, APPROVER)

    def approve(client, seen, **more):
        return client.do(f"{path}/approve", seen=seen, no_token=True, **more)

    old = approver.read(path)["request"]["seal"]
    assert approve(author, old, expect=409)["name"] == "own_request"
    assert "request.seal" in approve(approver, "", expect=422)["message"]
    author.do(f"{path}/decline", note="Wrong reason")
    author.do(f"{path}/request_resend", note="Another reason")
    assert approve(approver, old, expect=409)["name"] == "changed"

    now = approver.read(path)
    assert (now["grounds"]["evidence"], now["request"]["reason"]) == ("absent", "Another reason")
    approve(approver, now["request"]["seal"])
    rig.wait("1m", every="10s")
    assert len(rig.sim.inbox) == 1


def test_a_run_does_nothing_until_started_and_says_what_it_skipped(rig):
    sent = rig.submit()
    rig.send()
    waiting, oncall = rig.submit(scheduled_at="in 1 hour"), script(rig, ONCALL)

    run = oncall.do("/ops/runs", action="cancel", ids=[sent, waiting])
    rig.work()
    assert (run["total"], run["preview"]["would_skip"][0]["emails"]) == (2, 1)
    assert rig.op(waiting).state == "unattempted"
    script(rig, APPROVER).do(f"/ops/runs/{run['id']}/start", expect=403)
    oncall.do(f"/ops/runs/{run['id']}/start")
    rig.work()

    done = oncall.do(f"/ops/runs/{run['id']}/stop")
    assert (done["status"], done["acted"], rig.op(waiting).state) == ("done", 1, "cancelled")
    assert done["skipped_because"] == run["preview"]["would_skip"]


def test_a_warning_is_reviewed(rig):
    rig.sim.fail_next(Fault.refuse(403, "validation_error", scenes.NOT_VERIFIED))
    rig.submit()
    rig.send()
    manager = script(rig, MANAGER)

    [warning] = manager.read("/ops/warnings")["data"]
    path = f"/ops/warnings/{warning['id']}"
    manager.do(f"{path}/acknowledge", owner="oncall", note="The DNS records are gone")
    manager.do(f"{path}/owner", owner="approver")
    closed = manager.do(f"{path}/close", note="A mistyped domain")

    assert (warning["subject"], warning["stranded"]) == ("acme.test", 1)
    assert manager.read("/ops/operations", q=warning["q"])["data"][0]["state"] == "rejected"
    assert (closed["owner"], closed["acknowledged_by"]) == ("approver", "manager")
    assert manager.read("/ops/status")["open_warnings"] == []


def test_mail_is_diverted_and_brought_back(rig, relay):
    oncall = script(rig, ONCALL)
    diversion = oncall.do("/ops/diversions", note="Accepted mail is not arriving")
    diverted = rig.submit()
    rig.wait("2s")

    during = oncall.read("/ops/failover")
    oncall.do(f"/ops/diversions/{diversion['id']}/undo", note="It arrives again")
    later = rig.submit()
    rig.wait("2s")

    [episode] = during["episodes"]
    assert (during["diversions"], episode["saved"]) == ([diversion], 1)
    assert episode["failover"]["diverted_by"] == "oncall"
    assert (len(relay.inbox), len(rig.arrived(diverted)), len(rig.arrived(later))) == (1, 0, 1)
    assert oncall.read("/ops/failover")["episodes"] == []


def test_a_recipient_or_one_emails_content_is_erased(rig):
    hers, other = rig.submit(to="jane@to.test"), rig.submit()
    admin = script(rig, ADMIN)

    assert admin.do("/ops/erasures/preview", address="Jane@to.test")["unsettled"] == 1
    assert admin.do("/ops/erasures", address="Jane@to.test")["emails"] == 1
    admin.do(f"/ops/operations/{other}/erase")

    assert "jane" not in str(admin.read(f"/ops/operations/{hers}"))
    assert admin.read(f"/ops/operations/{other}")["subject"] == ""


MISTAKES = [
    ("pauses", {"json": {"note": "x", "ap": "shop"}}, 422, "`ap`: There is no such field"),
    ("pauses", {"json": {"note": 7}}, 422, "`note`: Input should be a valid string"),
    ("pauses", {"json": {"note": " "}}, 422, "Give a reason"),
    ("pauses", {"json": {"note": "x", "app": " "}}, 422, "`app`: "),
    ("pauses", {"json": {"note": "x", "app": "Shop"}}, 422, "no such app. There are: shop."),
    ("pauses", {"json": {"note": "x", "category": "digets"}}, 422, "no such category"),
    ("pauses?app=other", {"json": {"note": "x"}}, 422, "not in the URL"),
    ("pauses/1/resume", {"json": {"note": "x"}}, 422, "This takes none"),
    ("operations/1/stop", {}, 404, "The actions are look_up, "),
    ("pauses", {"json": ["note"]}, 422, "must be a JSON object"),
    ("pauses", {"data": "note=x"}, 400, "must be valid JSON"),
    ("pauses", {"data": " " * 300_000}, 413, "at most"),
    ("runs", {"json": {"action": "cancel"}}, 422, "Give either `q` or `ids`"),
    ("runs", {"json": {"action": "cancel", "q": " "}}, 422, "`q`"),
    ("runs", {"json": {"action": "cancel", "q": "state:odd"}}, 422, "state: takes"),
    ("pause", {}, 404, "openapi.json"),
]


def test_a_mistake_is_named_and_changes_nothing(rig):
    id, oncall = rig.submit(), script(rig, ONCALL)

    for path, sent, status, why in MISTAKES:
        reply = oncall.post(f"/ops/{path}", **sent)
        assert (reply.status_code, reply.json["statusCode"]) == (status, status), why
        assert why in reply.json["message"]

    rig.work()
    assert len(rig.arrived(id)) == 1
