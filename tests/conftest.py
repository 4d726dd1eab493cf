import os

import pytest

from .lab import CHROMIUM, chromium


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        if os.environ.get("CI"):
            pytest.fail("CI must run the browser tests, but Chromium is not on PATH")
        pytest.skip("the browser tests need Chromium on PATH")
    with chromium() as instance:
        yield instance
