"""A revealed email can neither act nor call out, as a listener on loopback confirms."""

import socket

import pytest
from playwright.sync_api import expect

from tests.support.browser import launch_chromium, serious_findings
from tests.support.rig import ADMIN

HOSTILE = """
<meta http-equiv="refresh" content="0; url={url}/refresh">
<base href="{url}/">
<link rel="preconnect" HREF = "{url}"><link rel="stylesheet" href="{url}/sheet">
<link rel="prefetch" href="{url}/prefetch">
<style>@import "{url}/import"; body {{ background: url({url}/background) }}</style>
<h1 style="color: rgb(1, 2, 3)">Untouched</h1>
<a href="{url}/link" target="_self">Reset your password</a>
<p>Write &lt;a HREF="/x"&gt; or ?href=1</p>
<form action="{url}/form"><button>Confirm</button></form>
<img src="{url}/pixel" onerror="document.querySelector('h1').textContent = 'Ran'">
<img src="/audit.csv"><video src="{url}/video" poster="{url}/poster" autoplay></video>
<script>document.querySelector("h1").textContent = "Ran"; top.location = "{url}/top"</script>
<script src="{url}/script"></script>
<object data="{url}/object"></object><embed src="{url}/embed">
<IFRAME src="{url}/frame"></IFRAME>
<iframe srcdoc="&lt;link rel=preconnect hre&#102;={url}&gt;"></iframe>
"""


@pytest.fixture
def chromium(playwright):
    """Only the whole browser connects ahead of a request, even of one that it then blocks."""
    with launch_chromium(playwright, whole=True) as browser:
        yield browser


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_revealed_html_runs_nothing_and_connects_nowhere(rig, site, listener):
    id = rig.submit(html=HOSTILE.format(url=f"http://127.0.0.1:{listener.getsockname()[1]}"))
    page = site.open(ADMIN, f"/operations/{id}")

    page.get_by_text("Reveal the content").click()
    page.get_by_role("button", name="Reveal").click()
    letter = page.frame_locator("iframe")
    letter.get_by_text("Reset your password").click()
    with page.expect_console_message(lambda message: "form submission" in message.text):
        letter.get_by_role("button", name="Confirm").click()
    page.wait_for_function("document.readyState === 'complete'")  # which waits for its frame

    expect(letter.get_by_role("heading", name="Untouched")).to_have_css("color", "rgb(1, 2, 3)")
    expect(letter.get_by_text("Write")).to_have_text('Write <a HREF="/x"> or ?href=1')
    assert [frame.url for frame in page.frames] == [
        f"{site.url}/operations/{id}/reveal",
        "about:srcdoc",
    ]
    with pytest.raises(BlockingIOError):
        listener.accept()
    assert any("Blocked script execution" in complaint for complaint in site.complaints)
    assert serious_findings(page) == []
    site.complaints.clear()  # the browser's account of all that it refused
