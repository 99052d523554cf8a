"""Headless Chromium, for the viewer's tests."""

import shutil
from pathlib import Path

import pytest

from kgbuild import export
from tests.graph.records import graph_of

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
WIDE = {"width": 1400, "height": 850}


@pytest.fixture(scope="module")
def browser_page():
    """One for a module: while Playwright is open, no other test can start an event loop."""
    if not CHROMIUM:
        pytest.skip("the viewer's tests need chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        page = browser.new_page(offline=True)
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@pytest.fixture
def view(browser_page):
    """Opens a graph from file://. Any request, dialog, error or console message fails the test."""
    page, faults, folder = browser_page, [], Path.cwd().as_uri()

    def request(sent):
        if not sent.url.startswith((folder, "data:")):
            faults.append(sent.url)

    def fault(event):
        faults.append(str(event))

    listeners = {"request": request, "console": fault, "pageerror": fault, "dialog": fault}
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size(WIDE)

    def show(*triples, **options):
        export.save(graph_of(*triples, **options), "g.html")
        page.goto(f"{folder}/g.html")
        return page

    yield show
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []
