"""Mail, archives, workbooks and slides."""

import datetime
import io
import zipfile

import pytest
import xlsxwriter

from kgbuild.core import limits
from kgbuild.core.outcome import Failure
from kgbuild.documents import Skipped
from kgbuild.documents.passages import passages


@pytest.mark.parametrize(("body", "subtype"), [("I left.", "plain"), ("<p>I left.", "html")])
def test_a_mail_gives_its_headers_as_fields(read, mail, body, subtype):
    [document] = read("eml", mail(body, subtype=subtype))
    assert (document.title, document.date, document.author) == (
        "The café",
        "2019-05-03",
        "Anna Roth",
    )
    assert [(p.text, p.block.header, p.block.speaker) for p in passages(document)] == [
        ("From: Anna Roth <anna@orlin.example>", "From", "Anna Roth"),
        ("To: Zoë Lund <zoe@borel.example>, bo@borel.example", "To", "Anna Roth"),
        ("Date: Fri, 03 May 2019 09:30:00 +0200", "Date", "Anna Roth"),
        ("Subject: The café", "Subject", "Anna Roth"),
        ("I left.", None, "Anna Roth"),
    ]


def test_a_quotation_in_an_html_mail_is_its_authors(read, mail):
    body = "<div>On 3 May 2019, Bo Lund wrote:</div><blockquote>I sold.</blockquote><p>Good.</p>"
    [document] = read("eml", mail(body, subtype="html"))
    assert [block.speaker for block in document.blocks[-2:]] == ["Bo Lund", "Anna Roth"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_mail_reads_the_same_however_it_was_saved(read, encoding, end):
    text = "From: Zoë <z@b.example>\nSubject: Café\n\nIt’s open.\n"
    [document] = read("eml", text.replace("\n", end).encode(encoding))
    assert document.text == text


def test_attachments_are_documents_of_their_own(read, mail, zipped):
    files = {
        "a.txt": b"Bo left.",
        "b.zip": zipped({"c/d.md": "Cy came."}),
        "e.exe": b"",
        "f.pdf": b"?",
    }
    letter, text, inner, skipped, failure = read("eml", mail("See these.", files))
    assert (letter.id, text.id, inner.id) == ("file", "file#a.txt", "file#b.zip#c/d.md")
    assert (text.text, inner.text) == ("Bo left.", "Cy came.")
    assert skipped == Skipped("file#e.exe", ".exe")
    assert failure == Failure("file#f.pdf", "it is corrupt, or not a PDF file")


def test_a_mailbox_gives_each_mail(read, mail):
    line = b"From anna Fri May  3 09:30:00 2019\n"
    first, second = read("mbox", line + mail("A.\n\n>From here on.") + b"\n" + line + mail("B."))
    assert (first.id, second.id) == ("file#1", "file#2")
    assert "\nFrom here on." in first.text and second.text.endswith("B.\n")


def test_a_sheet_with_a_text_column_gives_a_document_a_row(read, xlsx):
    rows = [["Wire"], ["id", "date", "Text"], [7, datetime.date(2019, 5, 3), "Orlin grew."]]
    [document] = read("xlsx", xlsx(News=rows))
    assert (document.id, document.date, document.text) == ("7", "2019-05-03", "Orlin grew.")


def test_slides_are_pages(read, cells, slides):
    [deck] = read("pptx", slides)
    first = deck.text[slice(*deck.pages[0])].split("\n\n")
    assert first == ["Deals", "Orlin bought Borel", "Borel sold Keel", "It was cheap."]
    assert cells(deck)[2:] == [("Anna Roth", 1, 0, "Who"), ("CEO", 1, 1, "What")]


@pytest.mark.parametrize("format", ["docx", "xlsx", "pptx", "zip"])
def test_an_archive_with_no_extension_is_known_by_its_parts(read, samples, format):
    assert read("auto", samples[format]) == read(format, samples[format])


@pytest.mark.parametrize("format", ["xlsx", "ods", "pptx", "zip", "eml", "mbox"])
def test_a_corrupt_or_oversized_file_says_so(read, samples, format, monkeypatch):
    assert "corrupt" in read(format, bytes(range(256)))[0].cause
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5)
    monkeypatch.setattr(limits, "CONTENTS_BYTES", 5)
    assert "unpacked size is over the limit" in read(format, samples[format])[-1].cause


def test_archives_and_tables_have_limits(read, zipped, samples, monkeypatch):
    data = zipped({"a.txt": "Bo left."})
    for _ in range(limits.CONTAINER_NESTING):
        data = zipped({"a.zip": data})
    assert "nesting is over the limit of 5" in read("zip", data)[0].cause
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 1)
    monkeypatch.setattr(limits, "CELLS", 3)
    assert "limit of 1 files" in read("zip", samples["zip"])[0].cause
    assert "limit of 3 cells" in read("xlsx", samples["xlsx"])[0].cause
    assert "limit of 3 cells" in read("csv", "a,b\nc,d")[0].cause


def test_a_percentage_reads_as_it_is_shown(read, cells, ods, zipped):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(2, 1, ["Owner", "Stake"])
        sheet.write_row(3, 1, ["Orlin", 0.51], workbook.add_format({"num_format": "0.0%"}))
    archive = zipfile.ZipFile(io.BytesIO(ods([["Owner", "Stake"], ["Orlin", "51%"]])))
    typed = b'"percentage" office:value="0.51"><text:p>51%'
    parts = {n: archive.read(n).replace(b'"string"><text:p>51%', typed) for n in archive.namelist()}
    for format, data in [("xlsx", file.getvalue()), ("ods", zipped(parts))]:
        assert cells(read(format, data)[0])[-1] == ("51%", 1, 1, "Stake")


def test_a_stray_cell_far_away_is_refused_before_loading(read):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "Orlin")
        sheet.write(3000, 1000, "Borel")
    assert "cells" in read("xlsx", file.getvalue())[0].cause


def test_notes_above_a_table_are_not_its_header(read, cells):
    [document] = read("csv", "Exported:,May\n\nWho,What,Where\nAnna Roth,Chair,Bern")
    assert cells(document)[3] == ("Anna Roth", 1, 0, "Who")
