import pytest

from kgbuild.documents.passages import passages

PICTURE = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
LEFT = [
    "Orlin Group was founded in Bern and",
    "grew quickly after the war, when it be-",
    "came the largest maker of valves and",
    "pumps. In 2019 the firm acquired",
]
RIGHT = [
    "Borel Optics, a small maker of lenses",
    "and mirrors that had been owned by",
    "the same family for four generations",
    "before it was sold.",
]
WHOLE = " ".join(LEFT + RIGHT).replace("be- came", "became")


def column(lines, x=50, y=100):
    return [(x, y + 12 * i, text) for i, text in enumerate(lines)]


def test_a_sentence_stays_whole_over_two_columns(prose, pdf):
    assert prose("pdf", pdf(column(LEFT) + column(RIGHT, x=300))) == [WHOLE]


def test_columns_that_are_drawn_row_by_row(prose, pdf):
    rows = zip(column(LEFT), column(RIGHT, x=300), strict=True)
    assert prose("pdf", pdf([line for row in rows for line in row])) == [WHOLE]


def test_a_sentence_stays_whole_over_a_footnote_a_page_number_and_a_running_head(read, pdf):
    def page(number, lines):
        return [(50, 40, f"Annual Report 2020, part {number}"), *lines, (300, 770, str(number))]

    note = (50, 740, "The war ended in 1945.", 8)
    [document] = read("pdf", pdf(page(1, [*column(LEFT), note]), page(2, column(RIGHT)), []))
    first, second, blank = (document.text[start:end] for start, end in document.pages)
    assert [p.text for p in passages(document)] == ["The war ended in 1945.", WHOLE]
    assert first.startswith("The war") and second.startswith("Borel Optics") and not blank


def test_sentences_that_differ_only_in_numbers_are_not_running_heads(prose, pdf):
    lines = [f"Plant {n} opened in {1990 + n}." for n in range(4)]
    assert prose("pdf", pdf(*([(50, 60, line), (300, 770, "Page 1")] for line in lines))) == lines


def test_wrapped_lines_that_look_alike_on_every_page_are_kept(prose, pdf):
    pages = [
        [f"Plant {n} opened in 199{n} and soon supplied Orlin", f"Group with {n} valves."]
        for n in range(3)
    ]
    found = prose("pdf", pdf(*([(50, 40, "Annual Report"), *column(lines)] for lines in pages)))
    assert found == [" ".join(lines) for lines in pages]


def test_headings_items_and_cells_stay_apart(read, pdf):
    page = [
        (50, 80, "Main suppliers", 14),
        (50, 100, "Valves and ships", 10, "bold"),
        (50, 112, "Orlin makes valves for the whole region."),
        *column(["• Borel builds ships", "• Keel sells rope"], y=124),
        *[(50, 170, "Firm"), (200, 170, "Product"), (50, 182, "Orlin"), (200, 182, "valves")],
        (50, 220, "print(suppliers)", 10, "code"),
        (50, 250, "Figure 1: Sales by year"),
        b"BT /plain 40 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (DRAFT) Tj ET",
    ]
    [document] = read("pdf", pdf(page))
    assert [(p.kind, p.text) for p in passages(document)] == [
        ("heading", "Main suppliers"),
        ("heading", "Valves and ships"),
        ("paragraph", "Orlin makes valves for the whole region."),
        ("item", "Borel builds ships"),
        ("item", "Keel sells rope"),
        *(("cell", text) for text in ("Firm", "Product", "Orlin", "valves")),
    ]


def test_a_line_pushed_down_by_a_superscript_stays_in_its_paragraph(prose, pdf):
    assert prose("pdf", pdf(column(LEFT) + column(RIGHT, y=152))) == [WHOLE]


def test_a_list_whose_bullets_are_not_text(prose, pdf):
    items = ["Orlin makes valves", "Borel builds ships", "Keel sells rope"]
    assert prose("pdf", pdf(column(items))) == items


def test_a_raised_footnote_mark_is_dropped(prose, pdf):
    line = b"BT /plain 10 Tf 50 700 Td (Orlin bought Borel) Tj /plain 6 Tf 4 Ts (12) Tj "
    line += b"/plain 10 Tf 0 Ts ( in May.) Tj ET"
    assert prose("pdf", pdf([line])) == ["Orlin bought Borel in May."]


def test_a_page_that_is_drawn_sideways(prose, pdf):
    assert prose("pdf", pdf([b"0 1 -1 0 800 0 cm", *column(LEFT + RIGHT, y=300)])) == [WHOLE]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.4\nnothing", b"Orlin grew."])
def test_a_corrupt_file(read, data):
    assert "corrupt" in read("pdf", data)[0].cause


def test_a_password(read, pdf):
    keys = b"/O<%s>/U<%s>" % (b"11" * 32, b"22" * 32)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4%s>>/ID[<00><00>]" % keys
    assert "password" in read("pdf", pdf(column(LEFT), trailer=lock))[0].cause


def test_scanned_pages_are_named(read, pdf, monkeypatch):
    monkeypatch.setattr("kgbuild.documents.formats.pdf.has_ocr", lambda: False)
    [failure] = read("pdf", pdf([PICTURE]))
    assert "image-only" in failure.cause
    document, failure = read("pdf", pdf(column(LEFT), [PICTURE], [PICTURE]))
    assert document.text.startswith("Orlin") and "2 of its 3 pages" in failure.cause
