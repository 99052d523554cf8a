"""The viewer, in headless Chromium."""

import random
import shutil
from pathlib import Path

import pytest

from kgbuild import export
from tests.graph.records import STORY, graph_of, said

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the viewer's tests need chromium on the PATH")


@pytest.fixture(scope="module")
def context():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        yield browser.new_context(viewport={"width": 1400, "height": 850}, offline=True)
        browser.close()


@pytest.fixture
def view(context):
    """Opens a graph. Any request, dialog, error or console message fails the test."""
    page, faults = context.new_page(), []
    page.set_default_timeout(120_000)
    url = Path("g.html").absolute().as_uri()
    page.on("request", lambda request: request.url == url or faults.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(str(fault)))

    def show(*triples, **options):
        export.save(graph_of(*triples, **options), "g.html")
        page.goto(url)
        return page

    yield show
    page.close()
    assert faults == []


def nodes(page):
    return set(page.locator(".node text").all_text_contents())


def click_edge(page, words):
    """With the mouse, on the middle of the line."""
    line = page.locator(".edge", has_text=words).locator(".line")
    x, y = line.evaluate(
        """line => {
            const middle = line.getPointAtLength(line.getTotalLength() / 2);
            const { x, y } = middle.matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
    )
    page.mouse.click(x, y)


def test_a_click_on_an_edge_shows_its_sentences_or_its_proof(view):
    page = view(*STORY, closure=True)
    click_edge(page, "Siemens AG acquired Keller Optics")
    marked = page.locator("#panel blockquote").first.locator("mark").all_text_contents()
    assert marked == ["Siemens AG", "Keller Optics", "May 2019"]
    shown = page.text_content("#panel")
    for part in ("b.pdf, page 3", "entailment 0.97", "Conflicts with", "did not acquire"):
        assert part in shown

    click_edge(page, "Keller Optics located in Moravia")
    assert page.locator("#panel blockquote").all_text_contents() == [
        "Keller Optics located in Šafov.",
        "Šafov located in Moravia.",
    ]
    dashes = "lines => lines.map(line => getComputedStyle(line).strokeDasharray)"
    assert len(set(page.locator(".edge .line").evaluate_all(dashes))) == 3

    page.locator(".node", has_text="Borel").locator("circle").click()
    assert "Borel closed in 2021" in page.text_content("#panel")


def test_search_and_filters(view):
    page = view(*STORY, closure=True)
    everything = nodes(page)
    page.fill("#search", "safov")
    page.press("#search", "Enter")
    assert nodes(page) == {"Šafov", "Keller Optics", "Moravia"}
    page.click("#overview")
    assert nodes(page) == everything

    for box, gone in (("#hedged", ".edge.hedged"), ("#inferred", ".edge.inferred")):
        assert page.locator(gone).count()
        page.uncheck(box)
        assert not page.locator(gone).count()
    page.check("#hedged")
    page.fill("#confidence", "0.7")
    assert "may buy" not in page.text_content("#edges")
    page.fill("#entailment", "0.5")
    assert "Borel" not in nodes(page)
    page.select_option("#document", "c.txt")
    assert nodes(page) == {"Siemens AG", "Keller Optics", "Šafov", "Moravia"}
    page.uncheck("#types input[value=PLACE]")
    assert nodes(page) == {"Siemens AG", "Keller Optics"}
    page.select_option("#relation", "sell")
    assert page.text_content("#status") == "Nothing passes the filters."


def test_document_text_stays_text(view):
    name = "</script><img src=x onerror=alert(1)><!--<script>"
    page = view(said((name, "ORG"), "<b>", ("a (b* $& \\", name), doc=name))
    click_edge(page, "a (b*")
    assert page.locator("#panel mark").all_text_contents() == [name, "a (b* $& \\"]
    assert page.locator("img, b").count() == 0


def test_an_empty_graph_says_so(view):
    assert view().text_content("#status") == "The graph is empty."


def test_ten_thousand_edges_open_as_an_overview(view):
    rng = random.Random(0)

    def firm():
        return f"Firm {int(1500 * rng.random() ** 2)}"

    page = view(*(said(firm(), f"r{n % 50}", firm(), doc=f"{n % 90}.txt") for n in range(10_100)))
    assert "Firm 0" in nodes(page)
    assert len(nodes(page)) <= 40
    assert page.locator(".edge").count() <= 55
    colours = "circles => circles.map(circle => circle.getAttribute('fill'))"
    page.select_option("#colour", "community")
    assert len(set(page.locator(".node circle").evaluate_all(colours))) > 1
    page.fill("#search", "firm 1234")
    page.click("#results li")
    assert "Firm 1234" in nodes(page)
    assert page.locator("#panel blockquote").count() > 0
