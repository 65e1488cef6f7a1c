"""These tests need Chromium and the network, so only scripts/test_web runs them."""

import os
from contextlib import ExitStack

import pytest

from benchmarks.browser import chromium, serving
from tests.web.tabs import Tab

collect_ignore_glob = [] if os.environ.get("ECSGAME_TEST_WEB") else ["test_*.py"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def profile(browser):
    """Shared, so that later pages find the bytecode that earlier ones kept."""
    return browser.new_context(viewport={"width": 400, "height": 300})


@pytest.fixture
def open_tab(browser, profile, address):
    """With `options`, the tab has a profile of its own."""
    with ExitStack() as closing:

        def open_tab(path, *scripts, by_hand=True, **options):
            context = closing.enter_context(browser.new_context(**options)) if options else profile
            return Tab(closing.enter_context(context.new_page()), address, path, scripts, by_hand)

        yield open_tab
