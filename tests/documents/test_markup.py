"""HTML, Markdown and DOCX."""

import pytest

from kgbuild.core import limits

STORY = "Orlin Group bought the shipyard from Borel Optics after a long dispute."


@pytest.mark.parametrize(
    "furniture",
    [
        "<script>var a = 'Bo left.'</script><style>p {}</style><!-- Bo left. -->",
        "<nav><p>Bo left.</p></nav><footer>Bo left.</footer><aside>Bo left.</aside>",
        "<header><p>Bo left.</p></header>",
        '<ul><li><a href="/">Home</a></li><li><a href="/a">About us</a></li></ul>',
        '<div class="cookie-notice">Bo left.</div>',
        '<p hidden>Bo left.</p><p style="display: none">Bo left.</p>',
        "<pre><code>print('Bo left.')</code></pre>",
        "<figure><img src=a><figcaption>The yard at dusk</figcaption></figure>",
        "<h2>References</h2><ol><li>Roth, A. (2019). Bo left.</li></ol>",
    ],
)
def test_a_page_loses_its_furniture(prose, furniture):
    assert prose("html", f"<title>T</title><p>{STORY}</p>{furniture}") == [STORY]


@pytest.mark.parametrize(
    "page",
    [
        "<form><p>{}</p></form>",
        '<div class="layout sidebar-left"><p>{}</p></div>',
        "<head><title>T</title><p>{}",
        "<html><body></body></html><p>{}</p>",
        "<pre>{}</pre>",
        '<?xml version="1.0" encoding="utf-8"?><html><body>{}</body></html>',
        '<p><a href="/a">{}</a></p>',
        "<font>" * 500 + "{}",
    ],
)
def test_prose_is_kept_whatever_wraps_it(prose, page):
    assert prose("html", page.format(STORY)) == [STORY]


def test_blocks_never_run_together_and_words_never_split(read):
    [document] = read(
        "html",
        "<title>Deals</title><h1>Deals</h1><div>O<b>rl</b>in &amp; Sons<sup>3</sup> has 4 km<sup>2"
        "</sup><p>It is in<br>Bern<br>Bo left</div>"
        "<ul><li>One<ul><li>Two</ul></ul><table><td>A<td>B",
    )
    assert document.title == "Deals"
    assert [(b.kind, document.text[b.start : b.end]) for b in document.blocks] == [
        ("heading", "Deals"),
        ("paragraph", "Orlin & Sons has 4 km²"),
        ("paragraph", "It is in Bern"),
        ("paragraph", "Bo left"),
        ("item", "One"),
        ("item", "Two"),
        ("cell", "A"),
        ("cell", "B"),
    ]


def test_a_pages_own_encoding_is_used(prose):
    assert prose("html", '<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2")) == ["Łódź"]


def test_markdown_gives_its_prose(read):
    [document] = read(
        "markdown",
        "---\ntitle: 'Deals'\n---\n# One\n\n*Orlin* bought [Borel](b.md) and [[k|Keel]].[^1]\n"
        "![The yard](y.png)\n\n```\nBo left.\n```\n\n    Bo left.\n\n- [x] Item\n\n"
        "**From:** Ana\n**To:** Bo\n\n| A | B |\n|---|---|\n| c | d |\n\n[^1]: It was cheap.\n",
    )
    assert document.title == "Deals"
    assert document.text.split("\n\n") == [
        *("One", "Orlin bought Borel and Keel.", "Item", "From: Ana", "To: Bo"),
        *("A", "B", "c", "d", "It was cheap."),
    ]


def test_a_rule_at_the_top_is_not_front_matter(prose):
    assert prose("markdown", "---\n\nOrlin grew.\n\n---\n\nBo left.") == ["Orlin grew.", "Bo left."]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{content}</w:p>'


def test_docx_gives_the_text_as_word_shows_it(read, docx):
    edited = (
        run("Or")
        + f"<w:ins>{run('lin ')}</w:ins><w:del>{run('never ')}</w:del>"
        + run("secretly ", "<w:vanish/>")
        + f"<w:hyperlink>{run('grew')}</w:hyperlink>"
        + run("12", '<w:vertAlign w:val="superscript"/>')
        + f"<w:r><w:instrText>PAGE</w:instrText><w:txbxContent>{paragraph(run('A box.'))}"
        + "</w:txbxContent></w:r>"
        + run(".")
    )
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in "AB")
    [document] = read(
        "docx",
        docx(
            paragraph(run("Deals 1"), "TOC1")
            + paragraph(run("Deals"), "berschrift1")
            + paragraph(edited)
            + paragraph(run("One"), "ListBullet")
            + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
            styles='<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
            '<w:style w:styleId="TOC1"><w:name w:val="toc 1"/></w:style>',
            footnotes=paragraph(run("It was cheap.")) + paragraph(run("Roth, A. (2019). Yards.")),
        ),
    )
    assert [(b.kind, document.text[b.start : b.end]) for b in document.blocks] == [
        ("heading", "Deals"),
        ("paragraph", "Orlin grew."),
        ("paragraph", "A box."),
        ("item", "One"),
        ("cell", "A"),
        ("cell", "B"),
        ("paragraph", "It was cheap."),
    ]


def test_strict_docx(prose, docx):
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert prose("docx", docx(paragraph(run("Orlin grew.")), strict)) == ["Orlin grew."]


def test_a_docx_that_cannot_be_used_says_why(read, docx, monkeypatch):
    locked = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    for data, cause in [
        (docx(paragraph(run("A")))[:-30], "corrupt"),
        (docx("<w:p>"), "corrupt"),
        (locked, "password"),
        (locked[:4], "old Office format"),
        (docx(paragraph("<w:r><w:drawing/></w:r>")), "only images"),
        (docx(" " * 100_000), "unpacked size is over the limit"),
    ]:
        assert cause in read("docx", data)[0].cause


def test_deep_nesting_is_refused_not_cut(read, docx):
    for format, data in [
        ("html", "<div>" * 5000 + STORY),
        ("markdown", ">" * 5000 + STORY),
        ("docx", docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000)),
    ]:
        assert "nesting is over the limit" in read(format, data)[0].cause
