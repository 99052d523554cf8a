"""The files that the viewer saves, in headless Chromium from file://."""

import csv
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from tests.export.viewing import CASE, DEEP, click_edge, enter, nodes, press, saved, texts
from tests.graph.records import graph_of, said, standard


def from_menu(page, name):
    page.click("#save summary")
    return saved(page, name)


def test_the_claims_shown_are_saved_with_their_sentences(view):
    page = view(*CASE, standard('=SUM(1,"é")', "sued", "Basko", negated=True))
    enter(page, "#search", "basko")
    path = from_menu(page, "CSV")
    assert path.name == "around-basko.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["relation"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"acquired", "works_for", "sued"}
    deal, post, suit = rows["acquired"], rows["works_for"], rows["sued"]
    assert (deal["doc"], deal["page"], deal["date"]) == (DEEP, "4", "2019-06-03")
    source = CASE[1].source
    assert (deal["sentence"], int(deal["start"]), int(deal["end"])) == (
        source.text,
        source.start,
        source.end,
    )
    assert (post["start_date"], post["end_date"], post["ended"]) == ("2008", "2012", "true")
    assert (suit["subject"], suit["stance"]) == ('\'=SUM(1,"é")', "negated")


def test_the_picture_is_saved_with_its_styles_and_legend(view):
    page = view(*CASE, standard("A&B <\x1b>", "sued", "Basko"))
    svg = ElementTree.parse(from_menu(page, "SVG")).getroot()
    assert {"Anna Roth", "A&B <\ufffd>", "acquired", "PERSON", "hedged or denied"} <= {
        *svg.itertext()
    }
    assert "var(" not in ElementTree.tostring(svg, "unicode")
    with Image.open(from_menu(page, "PNG")) as image:
        assert image.width == int(2 * float(svg.get("width")))
        assert (0xE4, 0x69, 0x4E) in {c for _, c in image.convert("RGB").getcolors(1 << 20)}


def test_a_saved_page_opens_on_its_view(view):
    page = view(*CASE)
    enter(page, "#search", "anna")
    enter(page, "#goal", "basko")
    expected = nodes(page), page.text_content("#panel")
    page.goto(from_menu(page, "Page that opens").absolute().as_uri())
    assert (nodes(page), page.text_content("#panel")) == expected
    page.click("#overview")
    page.reload()
    assert "Keller" in nodes(page)


def test_each_mark_rejects_its_own_claim_and_no_other(view):
    awkward = 'A|B "# 1" [x] = y'
    triples = (
        *CASE,
        standard("Orlin", "acquired", "Basko", negated=True),
        said(awkward, "close", in_="2021/DATE", at_="site #2 | north/CONCEPT"),
        said("Keller", "hire", "Halden", in_="2010/DATE"),
        said("Keller", "hire", "Halden", in_="2014/DATE"),
        said("Keller", "hire", "Halden", doc="b.txt"),
    )
    page = view(*triples)
    claims = {claim.id for claim in graph_of(*triples).claims}
    address = page.url
    for claim in claims:
        page.goto(f"{address}#claim={claim}")
        page.dispatch_event("#panel > .claim > .scores .mark", "click")
    page.click("#marks")
    lines = saved(page, "Save the corrections file").read_text(encoding="utf-8").splitlines()[1:]
    for claim, line in zip(claims, lines, strict=True):
        Path("one.txt").write_text(line, encoding="utf-8")
        corrected = graph_of(*triples, corrections="one.txt")
        assert corrected.warnings == []
        left = {record.id for record in corrected.records()}
        gone = {triple.id for triple in triples} - left
        assert gone == {
            t.id for c in graph_of(*triples).claims if c.id == claim for t in c.evidence
        }


def test_marks_outlast_a_rebuild_and_join_an_existing_file(view):
    page = view(*CASE)
    for words in ("Orlin acquired Basko", "Halden supplies Keller"):
        click_edge(page, words)
        press(page, "Mark as wrong")
    assert page.locator(".edge.wrong").count() == 2
    press(page, "Undo the mark")
    page.click("#marks")
    path = saved(page, "Save the corrections file")

    page = view(*CASE, corrections=str(path))
    assert "acquired" not in page.text_content("#edges")
    click_edge(page, "Orlin headquartered in Oslo")
    press(page, "Mark as wrong")
    page.click("#marks")
    assert texts(page, "#panel h1") == ["2 claims marked as wrong"]
    mine = path.read_text() + "retype Keller | PERSON  # née Keller"
    Path("mine.txt").write_text(mine, encoding="utf-16")
    with page.expect_download() as download:
        page.set_input_files("#existing", "mine.txt")
    added = "reject Orlin | headquartered_in | Oslo | stance: fact"
    assert download.value.path().read_text(encoding="utf-8") == f"{mine}\n{added}\n"
