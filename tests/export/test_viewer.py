"""An investigation in the viewer, in headless Chromium from file://."""

import random
from itertools import combinations

from tests.export.viewing import CASE, DEEP, click_edge, enter, nodes, press, texts
from tests.graph.records import STORY, said, standard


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
    page.click("#document summary")
    page.check("#document input[value='c.txt']")
    assert nodes(page) == {"Siemens AG", "Keller Optics", "Šafov", "Moravia"}
    page.uncheck("#types input[value=PLACE]")
    assert nodes(page) == {"Siemens AG", "Keller Optics"}
    page.click("#relation summary")
    page.check("#relation input[value=sell]")
    assert page.text_content("#status") == "Nothing passes the filters."


def test_document_text_stays_text(view):
    name = "</script><img src=x onerror=alert(1)><!--<script>"
    page = view(said((name, "ORG"), "<b>", ("a (b* $& \\", name), doc=name))
    click_edge(page, "a (b*")
    assert page.locator("#panel mark").all_text_contents() == [name, "a (b* $& \\"]
    assert page.locator("img, b").count() == 0
    enter(page, "#search", name)
    press(page, "Mark as wrong")
    page.click("#marks")
    press(page, "Table")
    page.click("#document summary")
    page.fill("#search", "<img")
    assert name in page.text_content("#list")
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
    page.click("#results .choice")
    assert "Firm 1234" in nodes(page)
    assert page.locator("#panel blockquote").count() > 0


def test_it_opens_on_standard_relations_with_the_rest_one_click_away(view):
    page = view(*CASE)
    first = {"Anna Roth", "Bo Lind", "Orlin", "Basko", "Oslo", "Halden", "Keller"}
    assert nodes(page) == first
    assert "works for [ended]" in page.text_content("#edges")
    assert "praised" not in page.text_content("#edges")
    press(page, "Show all 9 claims")
    assert nodes(page) == first | {"new plant", "1999"}
    page.check("#named")
    assert nodes(page) == first
    assert "praised" in page.text_content("#edges")
    page.click("#reset")
    assert "praised" not in page.text_content("#edges")
    enter(page, "#search", "new plant")
    assert nodes(page) == {"new plant", "Orlin"}
    page.locator(".node", has_text="Orlin").locator("circle").dblclick()
    assert page.text_content("#status").startswith("Around Orlin")


def test_a_path_prefers_facts_and_says_when_a_filter_hides_it(view):
    page = view(*CASE, said("Lone", "exist"))
    enter(page, "#search", "anna")
    enter(page, "#goal", "lind")
    assert texts(page, ".chain") == ["Anna Roth – Orlin – Basko – Bo Lind", "Anna Roth – Bo Lind"]
    assert page.locator(".route").first.locator("blockquote").count() == 3
    assert ["hedged or denied" in route for route in texts(page, ".route")] == [False, True]
    assert nodes(page) == {"Anna Roth", "Orlin", "Basko", "Bo Lind"}

    enter(page, "#goal", "keller")
    assert texts(page, ".chain")[0] == "Anna Roth – Orlin – Basko – Halden – Keller"
    page.check("#standard")
    assert "A path is hidden by the filters: Standard relations" in page.text_content("#panel")
    enter(page, "#goal", "lone")
    assert page.text_content("#status") == "No path connects them."


def test_the_timeline_the_table_and_a_search_for_a_year(view):
    page = view(*CASE)
    press(page, "Timeline")
    assert texts(page, "time") == ["1999", "2008 to 2012", "from 2015-05", "2019-06-03"]
    assert page.text_content("#status") == "Overview: 4 of 7 claims with a date"
    page.click(".event >> nth=3")
    assert texts(page, "#panel cite")[0].startswith("board-minutes.txt, page 4")

    press(page, "Table")
    assert page.locator("tbody tr").count() == 7
    page.click("#sort-when")
    page.click("#sort-when")
    assert texts(page, "td.object")[:2] == ["Basko", "Orlin"]
    enter(page, "#search", "2015")
    assert set(texts(page, "td.relation")) == {"leads", "opened"}


def test_the_address_holds_the_view(view):
    page = view(*CASE)
    first = page.url
    enter(page, "#search", "orlin")
    page.uncheck("#types input[value=PLACE]")
    click_edge(page, "Orlin acquired Basko")

    def shown():
        return nodes(page), page.text_content("#panel"), page.is_checked("[value=PLACE]")

    expected = shown()
    assert (expected[0], expected[2]) == ({"Orlin", "Anna Roth", "Basko"}, False)
    page.reload()
    assert shown() == expected
    page.goto("about:blank")
    page.go_back()
    assert shown() == expected
    page.go_back()
    page.go_back()
    assert "Oslo" in nodes(page)
    assert page.is_checked("[value=PLACE]")
    page.go_back()
    assert page.url == first
    for _ in range(3):
        page.go_forward()
    assert shown() == expected

    page.goto(f"{first}#around=gone&tab=x&confidence=much&sort=y&line=z&budget=-4")
    assert "this graph lacks" in page.text_content("#notice")
    assert len(nodes(page)) == 7


def test_filters_narrow_the_facts_say_so_and_leave_the_evidence_open(view):
    page = view(*CASE)
    enter(page, "#search", "orlin")
    page.uncheck("#types input[value=PLACE]")
    assert "Oslo" not in page.text_content("#panel")
    page.fill("#confidence", "1")
    assert "0 of 5 claims" in page.text_content("#panel")
    assert "Confidence ≥ 1" in page.text_content("#panel .note")
    page.click(".chip:has-text('Confidence')")
    click_edge(page, "Orlin acquired Basko")
    evidence = texts(page, "#panel blockquote")

    before = page.get_attribute(".node >> nth=0", "transform")
    page.set_viewport_size({"width": 1200, "height": 700})
    page.locator(f".node[transform='{before}']").wait_for(state="detached")
    assert page.locator(".edge.chosen").count() == 1
    assert texts(page, "#panel blockquote") == evidence
    page.uncheck("#facts")
    assert texts(page, "#panel blockquote") == evidence
    page.click("#reset")
    assert "Oslo" in nodes(page)


def test_search_puts_the_exact_name_first_and_forgives_order_and_typos(view):
    page = view(
        *(said("Anaheim Ducks", "beat", f"Team {n}") for n in range(14)),
        said("Brendan Eich/PERSON", "feed", "ducks/CONCEPT"),
        said("Søren Straße/PERSON", "join", "Fima S.p.A."),
    )
    for query, label in {
        "ducks": "ducks",
        "Eich, Brendan": "Brendan Eich",
        "Brendon Eihc": "Brendan Eich",
        "anahiem": "Anaheim Ducks",
        "soren strasse": "Søren Straße",
        "fima spa": "Fima S.p.A.",
    }.items():
        enter(page, "#search", query)
        assert page.text_content("#panel h1") == label
    page.fill("#search", "team")
    assert "14 names" in page.text_content("#results")
    press(page, "Show more (4)")
    assert page.locator("#results .dot").count() == 14
    page.fill("#search", "zebra")
    assert page.text_content("#results") == "Nothing matches."


def test_relations_and_documents_can_be_searched(view):
    page = view(*CASE, *(said("Orlin", f"verb{n}", "Keller") for n in range(90)))
    page.click("#relation summary")
    page.fill("#relation [type=search]", "prais")
    page.check("#relation li input")
    assert nodes(page) == {"Basko", "Halden"}
    page.click("#reset")
    page.click("#document summary")
    page.fill("#document [type=search]", "minutes")
    assert texts(page, "#document li")[0].startswith("board-minutes.txt")
    page.check(f"#document input[value='{DEEP}']")
    assert nodes(page) == {"Orlin", "Basko"}
    assert "Document: board-minutes.txt" in texts(page, ".chip")


def test_the_legend_names_each_community_in_its_colour(view):
    page = view(*CASE)
    assert set(texts(page, "#legend li")) == {"ORG", "PERSON", "PLACE"}
    page.select_option("#colour", "community")
    assert "ORG" not in texts(page, "#legend li")
    assert not page.locator("#types .dot:visible").count()
    groups = page.locator("#legend li").evaluate_all(
        "rows => rows.map(row => [row.textContent, row.firstChild.style.background])"
    )
    assert len({colour for _, colour in groups}) == len(groups) > 1
    for name, colour in groups:
        circle = page.locator(".node", has_text=name.split(" and ")[0]).locator("circle")
        assert circle.evaluate("circle => getComputedStyle(circle).fill") == colour


def test_the_picture_works_by_keyboard(view):
    page = view(*CASE)
    page.focus(".chip >> nth=-1")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert page.text_content("#panel h1") == "Orlin"
    page.keyboard.press("l")
    assert "→" in page.text_content("#panel h1")
    reached = set()
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
        reached.add(name := page.text_content(".node:focus text"))
    assert len(reached) > 2
    page.keyboard.press("Shift+Enter")
    assert page.text_content("#status").startswith(f"Around {name}")
    assert page.text_content(".node:focus text") == name


def test_on_a_phone_every_name_is_readable(view, browser_page):
    browser_page.set_viewport_size({"width": 390, "height": 844})
    firms = [f"{name} Shipping Company" for name in ("Alder", "Birch", "Cedar", "Damson", "Elm")]
    page = view(*CASE, *(standard("Orlin", "owns", firm) for firm in firms))
    assert page.locator("#canvas").bounding_box()["width"] == 390
    boxes = page.locator(".node text").evaluate_all(
        "names => names.map(name => name.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) >= 10
    assert all(b["left"] >= 0 and b["right"] <= 390 and b["height"] >= 12 for b in boxes)
    for a, b in combinations(boxes, 2):
        assert (
            min(a["right"], b["right"]) <= max(a["left"], b["left"])
            or min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"]) + 2
        )
    page.click("#filters")
    page.uncheck("#hedged")
    page.click("#done")
    press(page, "Table")
    assert "paid" not in page.text_content("#list")
    overflow = "[document.documentElement, list].map(box => box.scrollWidth - box.clientWidth)"
    assert page.evaluate(overflow) == [0, 0]
