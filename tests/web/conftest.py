"""A browser, and the built site served under a sub-path."""

import pytest
from playwright.sync_api import expect, sync_playwright

from .host import Site, website
from .tools import Visitor

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**website.chromium())


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as served:
        yield served


@pytest.fixture
def newcomer(browser, site):
    """Someone who has never opened the site."""
    with Visitor(browser, site) as visitor:
        yield visitor


@pytest.fixture(scope="session")
def _regular(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as served, Visitor(browser, served) as visitor:
        visitor.open()
        visitor.wait_until_saved()
        yield visitor


@pytest.fixture
def visitor(_regular):
    """Someone whose page is already running."""
    _regular.page.set_viewport_size({"width": 1200, "height": 900})
    _regular.page.emulate_media(color_scheme="light", forced_colors="none")
    _regular.page.evaluate("document.documentElement.style.fontSize = ''")
    yield _regular
    _regular.check_conduct()
