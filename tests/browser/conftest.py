import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Site, launch_chromium
from tests.support.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


# Playwright runs an event loop in this thread, which must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def chromium(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def site(rig, chromium):
    site = Site(rig, chromium)
    yield site
    site.close()
    assert site.complaints == []
