"""Inputs that lost text or gave false text, and others of the same kinds."""

from pathlib import Path

import pytest

from kgbuild.core import jsonl
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents import discover, removed
from kgbuild.documents.formats import format_of
from kgbuild.documents.passages import passages
from kgbuild.runtime import intake
from kgbuild.runtime.cache import Cache

FAULTS = Path(__file__).parent / "faults"
FOUNDED, LIVES = "Anna Roth founded Orlin Group.", "Henrik Dahl lives in Oslo."
STORY = "<p>Orlin Group operates eleven ferries and employs 1,400 people in Bergen and Oslo.</p>"


@pytest.mark.parametrize(
    ("name", "kept", "gone"),
    [
        ("notes.md", ["Anna Roth left", "Tessen Marine bought", LIVES], []),
        ("notes.txt", ["Anna Roth left", "Orlin Group published", LIVES], []),
        ("form.html", [FOUNDED, LIVES], []),
        ("pre.html", [FOUNDED, LIVES], []),
        ("related.html", ["lent $5 million"], []),
        ("tag.md", ["in a <script> tag.", LIVES], []),
        ("mono.docx", [FOUNDED, LIVES], []),
        ("style.docx", [FOUNDED, LIVES], []),
        ("altchunk.docx", [FOUNDED, LIVES], []),
        ("quotes.tsv", [f'"We won, said Anna Roth.|{LIVES}|The screen is 12"|Tessen'], []),
        ("quote-start.tsv", [f'"We won," said Anna Roth.|{LIVES}'], []),
        ("title.csv", [FOUNDED], ["date", "2020"]),
        ("header-break.csv", [f"{FOUNDED}|{LIVES}"], ["UTC"]),
        ("superscript.html", ["10⁶ litres", "10⁻⁶ grams"], []),
        ("superscript.pdf", ["10⁶ litres", "10⁻⁶ grams"], []),
        ("symbol.docx", ["50 µg", "−80 degrees"], []),
        ("dstrike.docx", ["Orlin Group bought Borel."], []),
        ("joined-paragraph.docx", ["Orlin Group bought Brevik Shipyard."], []),
        ("line-numbers.pdf", ["Edda Korr founded"], ["12"]),
        ("comments.html", ["signed the contract"], ["stole", "reader42"]),
        ("more-on.html", ["resigned", "signed the contract"], ["Storm", "Miners"]),
        ("lines.txt", ["Orlin Group|Henrik Dahl lives in Oslo|eBay bought"], []),
        ("apostrophe.txt", ["didn't buy", "didn't join", "doesn't own"], []),
    ],
)
def test_a_file_gives_its_text(read, name, kept, gone):
    documents = read(format_of(name), (FAULTS / name).read_bytes())
    text = "|".join(passage.text for document in documents for passage in passages(document))
    assert [part for part in kept if part not in text] == []
    assert [part for part in gone if part in text] == []


def opened(*names):
    warnings, options = [], ReadOptions()
    found = discover([FAULTS / name for name in names], options)
    records = intake.opened(found, options, Cache(None, print), warnings.append)
    return [record for record in records if isinstance(record, Document)], warnings


def test_rows_with_one_id_are_told_apart():
    (a, b), _ = opened("same-id-a.csv", "same-id-b.csv")
    assert a.id == "1" and b.id.endswith("same-id-b.csv#1")


def test_an_assumed_encoding_is_a_warning():
    [_], [warning] = opened("cp1250.txt")
    assert all(part in warning for part in ("cp1250.txt", "Windows-1252", "--encoding"))


@pytest.mark.parametrize(
    "page",
    [
        '<div class="share-capital"><p>{}</p></div>',
        '<section id="management-comments">{}</section>',
        '<div class="social-responsibility"><ul><li>{}</ul></div>',
        '<div class="read-more">{}</div>',
        "<table><tr><td><table><tr><td>{}</table></table>",
    ],
)
def test_a_name_that_is_a_subject_marks_no_boilerplate(prose, page):
    assert prose("html", STORY + page.format(LIVES))[1:] == [LIVES]


@pytest.mark.parametrize(
    "text", ["Use <style> here.", "<script> is a tag.", "Say <textarea>.", "<!-- opens a comment."]
)
def test_an_unclosed_tag_in_markdown_is_a_word(prose, text):
    assert prose("markdown", f"{text}\n\n{LIVES}") == [text, LIVES]


def test_docx_styles_hide_and_raise_text(prose, docx):
    styles = (
        '<w:style w:styleId="A"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
        '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    )
    run = '<w:r><w:rPr><w:rStyle w:val="{}"/></w:rPr><w:t>{}</w:t></w:r>'.format
    runs = (
        run("", "It ") + run("B", "never ") + run("", "holds 10") + run("Up", "6") + run("", " l.")
    )
    assert prose("docx", docx(f"<w:p>{runs}</w:p>", styles=styles)) == ["It holds 10⁶ l."]


def test_a_tsv_file_from_excel_keeps_its_quoted_cells(read):
    found = read("csv", 'id\ttext\n1\t"Two\nlines, ""quoted""."\n2\t"A\ttab."\n')
    assert [document.text for document in found] == ['Two\nlines, "quoted".', "A\ttab."]


def test_what_is_left_out_can_be_listed_from_the_stored_record(read):
    [page] = read("html", f"<nav>Home</nav>{STORY}<p hidden>Bo left.</p><script>x()</script>")
    stored = jsonl.from_json(jsonl.parse(jsonl.dumps(page)))
    assert removed(stored) == [("Home", "boilerplate"), ("Bo left.", "hidden")]
    text = Document("d", "Orlin grew.\n\nReferences\n\nRoth, A. (2019). Yards.")
    assert removed(text)[-1] == ("Roth, A. (2019). Yards.", "reference list")
