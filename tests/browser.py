"""One real browser for all the tests that need it."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    choices = (
        [{"executable_path": path}] if path else [{"channel": "chrome"}, {"channel": "msedge"}]
    )
    with sync_playwright() as playwright:
        for choice in choices:
            try:
                launched = playwright.chromium.launch(**choice)
            except Error:
                if os.environ.get("CI"):
                    raise
            else:
                yield launched
                launched.close()
                return
    pytest.skip("needs Chromium, Chrome or Edge")
