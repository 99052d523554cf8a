"""Tables, speakers, dates and the line breaks of typed text."""

import pytest

from kgbuild.core.records import Document
from kgbuild.documents import described
from kgbuild.documents.passages import passages

ROWS = [["Name", "Title"], ["Anna Roth", "Chair"], ["Bo Lund", "Treasurer"]]
CELLS = [
    *[("Name", 0, 0, None), ("Title", 0, 1, None)],
    *[("Anna Roth", 1, 0, "Name"), ("Chair", 1, 1, "Title")],
    *[("Bo Lund", 2, 0, "Name"), ("Treasurer", 2, 1, "Title")],
]


def table(row, cell, between=""):
    return "".join(row.format(between.join(map(cell.format, cells))) for cells in ROWS)


def test_a_table_is_the_same_in_every_format(read, cells, docx, pdf, xlsx, ods):
    word = table("<w:tr>{}</w:tr>", "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>")
    drawn = [(50 + 200 * x, 100 + 20 * y, t) for y, r in enumerate(ROWS) for x, t in enumerate(r)]
    for format, data in [
        ("html", "<table>" + table("<tr>{}", "<td>{}", "<td>&nbsp;")),
        ("markdown", table("|{}|\n", "{}", "|").replace("\n", "\n|-|-|\n", 1)),
        ("docx", docx(f"<w:tbl>{word}</w:tbl>")),
        ("pdf", pdf(drawn)),
        ("xlsx", xlsx(Staff=[["Our staff"], [], *ROWS])),
        ("ods", ods(ROWS)),
        ("csv", "Our staff\n" + table("{}\n", "{}", ";")),
        ("text", table("{}\n", "{}", "\t")),
        ("text", table("{}\n\n", "{:20}")),
    ]:
        [document] = read(format, data)
        assert cells(document) == CELLS, format


def test_an_infobox_gives_each_line_under_its_key(read, cells):
    [page] = read(
        "html",
        '<table class="infobox"><tr><th colspan=2>Orlin<tr><th>Founders'
        '<td><a href="a">Anna Roth</a><br>Bo Lund</table>',
    )
    assert cells(page) == [
        *[("Orlin", 0, 0, None), ("Founders", 1, 0, None)],
        *[("Anna Roth", 1, 1, "Founders"), ("Bo Lund", 1, 1, "Founders")],
    ]


def test_a_spanned_cell_keeps_the_next_row_in_its_columns(read, cells):
    [page] = read("html", "<table><tr><th>Firm<th>Town<tr><td rowspan=2>Orlin<td>Bern<tr><td>Oslo")
    assert cells(page)[-1] == ("Oslo", 2, 1, "Town")


def test_a_table_that_lays_out_a_page_gives_no_cells(read):
    [page] = read(
        "html",
        "<table><tr><td>Orlin grew.<tr><td>Bo left.</table><table><tr><td>•<td>Keel fell.</table>",
    )
    assert [block.kind for block in page.blocks] == ["paragraph", "paragraph", "item"]


def test_a_wrapped_cell_of_a_typed_table_is_one_block(cells):
    text = (
        "Name          Age   Position\n----          ---   --------\n"
        "Anna Roth.....52    President and\n                    Chief Executive\n"
        "Bo Lund       47    Treasurer\n"
    )
    assert ("President and Chief Executive", 1, 2, "Position") in cells(Document("d", text))


def texts(text):
    return [passage.text for passage in passages(Document("d", text))]


def speakers(text):
    found = passages(Document("d", text))
    return [(p.block.speaker, p.text) for p in found if p.kind == "paragraph" and p.text[-1] == "."]


HEAD = "From: Anna Roth <anna@orlin.example>\nTo: bo@borel.example\n\nI agree.\n\n"


@pytest.mark.parametrize(
    "quoted",
    [
        "On Fri, 3 May 2019 at 09:30, Bo Lund <bo@borel.example> wrote:\n> I sold the\n> yard.",
        "On Fri, 3 May 2019 at 09:30, Bo Lund <bo@borel.example>\nwrote:\n\n> I sold the yard.",
        "Am 03.05.2019 um 09:30 schrieb Bo Lund <bo@borel.example>:\n> I sold the yard.",
        "-----Original Message-----\nFrom: Lund, Bo\nSent: Friday\nTo: Anna\n\nI sold the yard.",
        "Bo Lund/OSL/Borel on 05/03/2019 09:30 AM\nTo: Anna Roth\ncc:\n\nI sold the yard.",
    ],
)
def test_a_quoted_mail_is_its_own_authors(quoted):
    assert speakers(HEAD + quoted) == [("Anna Roth", "I agree."), ("Bo Lund", "I sold the yard.")]


def test_the_sender_speaks_again_after_a_quotation():
    found = speakers(HEAD + "> I sold it.\n\nI know.")
    assert found[1:] == [(None, "I sold it."), ("Anna Roth", "I know.")]


@pytest.mark.parametrize(
    "turn", ["{}: {}\n", "{} (Orlin): {}\n\n", "[00:12] {}: {}\n", "{} -- Analyst\n\n{}\n\n"]
)
def test_each_turn_of_a_transcript_has_its_speaker(turn):
    said = [("Anna Roth", "We grew."), ("Bo Lund", "Thank you.")] * 2
    assert speakers("".join(turn.format(*pair) for pair in said)) == said


def test_an_answer_in_a_deposition_is_not_the_last_speakers():
    said = "Denise: I object.\nMR. LUND: You may go on.\nDenise: Thank you.\nA: I sold it."
    assert [speaker for speaker, _ in speakers(said)] == ["Denise", "MR. LUND", "Denise", None]


def test_a_stray_tab_makes_no_table():
    assert texts("Anna founded it in the\tcity and\nlater sold it\tto Bo.") == [
        "Anna founded it in the city and later sold it to Bo."
    ]


def test_labels_of_notes_are_no_speakers():
    found = speakers("Action: We pay.\n\nDecision: We sell.\n\nAction: We wait.")
    assert [speaker for speaker, _ in found] == [None] * 3


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Date of Report (Date of earliest event reported): May 3, 2019", "2019-05-03"),
        ("Orlin Buys Borel\n\nOSLO, Norway, May 3, 2019 /Wire/ -- Orlin grew.", "2019-05-03"),
        ("Minutes\n\n3 mai 2019\n\nLe conseil a voté.", "2019-05-03"),
        ("This Lease is made as of the 3rd day of May, 2019, by Orlin.", "2019-05-03"),
        ("From: Anna\nTo: Bo\nSent: Friday, May 3, 2019 9:30 AM\n\nHello.", "2019-05-03"),
        ("Anna Roth (May 3, 1919 – June 4, 2001) was a singer.", None),
        ("Orlin bought Borel on May 3, 2019.", None),
        ("Date: 03/05/2019", None),
    ],
)
def test_a_documents_own_date_is_found(read, text, date):
    assert read("text", text)[0].date == described(Document("d", text), "en").date == date


def test_metadata_gives_date_and_author(read):
    for format, data in [
        ("jsonl", '{"text": "A.", "date": "2019-05-03T10:00:00Z", "author": "Anna Roth"}'),
        ("markdown", "---\ndate: 2019-05-03\nauthor: Anna Roth\n---\nA."),
        (
            "html",
            '<meta name="date" content="2019-05-03"><meta name="author" content="Anna Roth">A.',
        ),
    ]:
        [document] = read(format, data)
        assert (document.date, document.author) == ("2019-05-03", "Anna Roth")


def test_double_spaced_text_is_put_together():
    lines = [
        "     The yard was founded in 1987 by a shipwright and",
        "his  brother,  who later  sold their  shares to Orlin",
        "Group,  a holding  company of  Bergen,1 and to Tessen",
        "                        -2-",
        "Marine.   Both buyers kept the name and most  of  the",
        "staff.",
        "     The dispute began in May.",
    ]
    assert texts("\n\n".join(lines)) == [
        "The yard was founded in 1987 by a shipwright and his brother, who later sold their shares "
        "to Orlin Group, a holding company of Bergen, and to Tessen Marine. Both buyers kept the "
        "name and most of the staff.",
        "The dispute began in May.",
    ]


def test_a_sentence_goes_on_over_a_page_and_to_its_defined_term():
    page = "The firm bought the yard and both of its docks from\n"
    page += "the heirs of the man who had built them for Tessen\n"
    assert len(texts(page + "\n<PAGE>  2\n\nMarine in 1990.")) == 1
    assert texts("It is made by ORLIN LLC\n\n(“Seller”).") == [
        "It is made by ORLIN LLC (“Seller”)."
    ]


def test_the_lines_of_a_signature_stay_apart():
    lines = ["Regards,", "Anna Roth", "Senior Counsel", "Orlin Corp.", "Oslo", "anna@orlin.example"]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("It closed in 2017.The firm left.", "It closed in 2017. The firm left."),
        ('It is a "boom".Anna sold.', 'It is a "boom". Anna sold.'),
        ("Amazon.Com is at www.shop.Example or bo@mail.Example today.", None),
    ],
)
def test_a_missing_space_after_a_stop_is_put_in(text, clean):
    assert texts(text) == [clean or text]
