import unicodedata

import pytest

from kgbuild.core import limits
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document

TEXT = "Zoë said “Gruß” at the café.\n\nIt’s open.\n"
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}
FILES = {
    "text": TEXT,
    "auto": TEXT,
    "markdown": f"---\ntitle: T\n---\n# Café\n\n{TEXT}",
    "html": '<meta charset="utf-8">\n<p>Zoë’s café.</p>\n',
    "jsonl": '{"text": "Zoë’s café."}\n{"text": "It’s open."}\n',
    "csv": 'id,text\n1,"Zoë’s café, too."\n2,It’s open.\n',
}


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("way", SAVED)
def test_however_a_file_was_saved_it_reads_the_same(read, format, way):
    clean = read(format, FILES[format])
    assert "Zoë" in clean[0].text
    assert read(format, SAVED[way](FILES[format])) == clean


def test_plain_text_stays_as_it_is_but_for_composed_accents(read):
    text = "Zoë  left.[3]\n- an item\n"
    assert read("text", unicodedata.normalize("NFD", text)) == [Document("file", text)]


def test_another_alphabets_encoding_must_be_named(read):
    data = "Порт был восстановлен после шторма.".encode("cp1251")
    warning = str(read("text", data, notices=True)[1])
    assert warning.startswith("file: ") and "Windows-1252" in warning and "--encoding" in warning
    assert read("text", data, encoding="cp1251")[0].text.startswith("Порт")
    assert (
        "not valid utf-8 (invalid continuation byte at byte 0)"
        in read("text", data, encoding="utf-8")[0].cause
    )


@pytest.mark.parametrize("format", ["text", "markdown", "html", "jsonl", "csv"])
def test_binary_data_is_one_failure(read, format):
    [failure] = read(format, bytes(range(256)) * 20)
    assert "binary" in failure.cause


@pytest.mark.parametrize("format", ["text", "markdown", "html", "auto", "jsonl", "csv"])
def test_an_empty_file_is_no_failure(read, format):
    assert read(format, b"") in ([], [Document("file", "")])


def test_a_row_keeps_its_text_and_its_other_keys(read):
    row = r'{"id": 7, "text": " A\u00a0b.[1]\r\n", "lang": "EN", "kind": "memo", "pages": 3}'
    meta = {"kind": "memo", "pages": 3}
    assert read("jsonl", row) == [Document("7", " A\xa0b.[1]\r\n", None, "EN", meta)]


def test_other_fields_can_be_named(read):
    [document] = read("csv", "id,key,body\n1,k,Hello.", text_field="body", id_field="key")
    assert document == Document("k", "Hello.", meta={"id": "1"})


def test_a_bad_line_is_named_and_the_rest_is_read(read):
    rows = '\n{"text": "A."}\n\n{"text": \n[1]\n{"body": "B."}\n{"text": 5}\n{"text": "C."}'
    first, *failures, last = read("auto", rows)
    assert (first.id, last.id) == ("file#1", "file#6")
    assert [failure.name for failure in failures] == ["file:4", "file:5", "file:6", "file:7"]
    assert "--text-field" in failures[2].cause


def test_triples_are_sent_to_the_right_command(read):
    [failure] = read("jsonl", '{"kind": "triple", "subject": "a", "predicate": "b"}\n' * 3)
    assert "kgbuild graph" in failure.cause


@pytest.mark.parametrize(
    "table",
    [
        'date,text\n2020,"Orlin, a firm; grew."',
        'date;text\n2020;"Orlin, a firm; grew."',
        "date\ttext\n2020\tOrlin, a firm; grew.",
        'sep=;\ndate;text\n2020;"Orlin, a firm; grew."',
        'Deals, as of May\n,\n\ndate,Text,\n,,\n2020,"Orlin, a firm; grew.",\n,,\n',
        'date, text\n2020, "Orlin, a firm; grew."',
    ],
)
def test_a_table_reads_the_same_from_any_spreadsheet(read, table):
    row = Document("file#1", "Orlin, a firm; grew.", meta={"date": "2020"}, date="2020")
    assert read("csv", table) == [row]


def test_one_column_needs_no_quotes(read):
    assert read("csv", "text\nOrlin, a firm, grew.")[0].text == "Orlin, a firm, grew."


def test_a_table_without_the_named_text_column_lists_its_columns(read):
    [failure] = read("csv", "Deals\ndate;body\n2020;Hello.", text_field="story")
    assert "found: date, body" in failure.cause


def test_a_broken_row_is_named_by_its_line(read):
    table = 'Deals\nid,text\na,"Two\nlines."\nb,Too, many.\nc,Fine.\nd,"Never closed\ne,Lost.'
    a, b, c, d = read("csv", table)
    assert (a.text, c.text) == ("Two\nlines.", "Fine.")
    assert (b.name, d.name) == ("file:5", "file:7")
    assert "next 1 line" in d.cause


def test_limits_are_named(read, monkeypatch):
    deep = '{"text": "A.", "x": %s}\n' % ("[" * 300 + "]" * 300)
    assert "nesting is over the limit" in read("jsonl", deep)[0].cause
    assert "nesting is over the limit" in read("jsonl", '{"x": ' + "[" * 100_000)[0].cause
    monkeypatch.setattr(limits, "LINE_BYTES", 100_000)
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    long, short = read("jsonl", f'{{"text": "{"a" * 300_000}"}}\n{{"text": "B."}}')
    assert long == Failure("file:1", "the line is over the limit of 0.1 MB; split it into parts")
    assert short.text == "B."
    assert "file size is over the limit" in read("text", "a" * 100_001)[0].cause
