"""The on-call pages pass axe, and fit a phone."""

import pytest

from tests.support import scenes
from tests.support.browser import PHONE, WIDE, scrolls_sideways, serious_findings
from tests.support.pages import visit
from tests.support.rig import ADMIN

LONG = "unbroken" * 7


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", WIDE), ("dark", PHONE)], ids=["wide", "phone"]
)
def test_every_page_is_accessible_and_never_scrolls_sideways(rig, site, scheme, viewport):
    asked = scenes.awaiting_approval(rig, LONG, subject="a_word_" * 20, to=f"{LONG}@to.test")
    rig.act("hand_over", scenes.refused(rig, LONG), owner=LONG)
    admin = visit(rig, ADMIN)
    admin.submit("/pauses", category="digest", why=LONG)
    admin.submit("/runs", action="approve", q="")
    admin.submit("/runs", action="claim", q="")
    admin.submit("/runs/2")

    page = site.open(ADMIN, "about:blank", viewport=viewport, color_scheme=scheme)
    for path in (
        *("/login", "/", "/operations", f"/operations/{asked}", "/triage", "/triage/2"),
        *("/triage/1/report", "/runs/1", "/runs/2"),
    ):
        page.goto(path)
        assert serious_findings(page) == [], path
        assert not scrolls_sideways(page), path
