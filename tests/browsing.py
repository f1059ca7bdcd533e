"""Headless Chromium for the tests of the pages. `$KG_CHROMIUM` names it if it is not on PATH."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

CHROMIUM = (
    os.environ.get("KG_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
)
HOSTILE = "<img src=x onerror=alert(1)>"
PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 800}
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and "CI" not in os.environ, reason="Chromium is not installed"
)


@contextmanager
def browsing(base_url, **options):
    """A page that fails the test on a script's error, a dialog, or a request to another site."""
    base_url, troubles = str(base_url), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_context(base_url=base_url, **options).new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on(
            "request",
            lambda r: r.url.startswith((base_url, "data:", "blob:")) or troubles.append(r.url),
        )
        try:
            yield page
        finally:
            browser.close()
    assert troubles == []


def barriers(page):
    """What axe-core finds serious or critical on the page as it is now."""
    return [
        f"{violation['id']}: {node['html'][:150]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def fits(page):
    """Whether the page needs no scrolling sideways."""
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
