"""A manager's work in a real browser."""

from playwright.sync_api import expect

from ledger.model import SenderWarning
from tests.support.rig import MANAGER

BROKEN = "news@broken.test"


def test_a_manager_follows_300_fallback_sends_from_their_one_warning_to_its_close(rig, site):
    rig.set_policy(fallback_from="mail@backup.test")
    rig.submit_many(300, sender=BROKEN)
    rig.work()
    assert (len(rig.sim.inbox), len(rig.rows(SenderWarning))) == (300, 1)

    page = site.open(MANAGER, "/warnings")
    warning = page.get_by_role("article")
    expect(warning).to_contain_text("Saved by fallback300")
    warning.get_by_label("Owner").fill("platform")
    warning.get_by_label("Note").fill("The DNS records are on their way")
    warning.get_by_role("button", name="Acknowledge").click()
    expect(warning).to_contain_text("The fault is not fixed yet.")

    rig.sim.domains["broken.test"] = "verified"
    rig.wait("2m")
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Warnings").click()

    expect(page.get_by_role("heading", name="Nothing to review")).to_be_visible()
    page.locator("#history").get_by_role("link", name="broken.test").click()
    expect(warning).to_contain_text("Its domain is verified.")


def test_held_mail_leaves_once_a_manager_raises_the_cap(rig, site):
    rig.configure(resend={"price_per_1000": "1000"}, cap=[{"period": "day", "amount": "5"}])
    rig.submit_many(8)
    rig.work()
    page = site.open(MANAGER, "/spend")
    cap = page.get_by_role("region", name="Daily spending cap")
    expect(cap).to_contain_text("Reached.")
    assert len(rig.sim.inbox) == 5

    cap.get_by_text("Raise this cap…").click()
    cap.get_by_label("New limit").fill("75,50")
    cap.get_by_label("Reason").fill("Launch day")
    cap.get_by_role("button", name="Raise the cap").click()
    expect(cap.get_by_role("alert")).to_contain_text("can be read in two ways")
    cap.get_by_label("New limit").fill("$75.50")
    expect(cap.get_by_role("status")).to_have_text("It lets the 3 held emails leave.")
    cap.get_by_role("button", name="Raise the cap").click()
    expect(cap).to_contain_text("manager raised it from $5.00 until 4 Mar 00:00")

    rig.work()
    page.reload()
    expect(cap).to_contain_text("$8.00 of $75.50")
    assert len(rig.sim.inbox) == 8
