from urllib.parse import urlsplit

from tests.support.pages import visit
from tests.support.rig import VIEWER


def test_an_alert_leads_to_its_entry_in_the_manual(rig):
    viewer = visit(rig, VIEWER)

    address = viewer.get("/runbook/SendledgerAccountHeld").location
    page = viewer.get(address).text

    assert f'<h3 id="{urlsplit(address).fragment}">SendledgerAccountHeld</h3>' in page
    assert 'href="/manual/runbook#nothing-is-running"' in page
    assert '<h2 id="nothing-is-running">' in viewer.get("/runbook", follow_redirects=True).text
    assert viewer.get("/manual/..%2FREADME").status_code == 404
