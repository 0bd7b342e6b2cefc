from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.lab import PATIENCE, Lab, launch_chromium

expect.set_options(timeout=PATIENCE / 4)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            if Path(playwright.chromium.executable_path).exists():
                raise
            pytest.skip("needs Chromium")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"), browser)
    yield lab
    lab.stop()


@pytest.fixture
def lab(server):
    yield server
    server.close_notebooks()
