"""Scans, which the tests make by drawing a PDF page as a picture."""

import io

import pypdfium2
import pytest

from kgbuild.core import limits
from kgbuild.documents.formats import ocr

LINES = [
    "Anna Roth founded Orlin Group in Bergen and sold the",
    "shipyard to Tessen Marine in 2019.",
]


@pytest.fixture(scope="module")
def scan(pdf):
    """`scan("PNG")`: the top of a page, grey and a little askew."""
    pytest.importorskip("rapidocr")
    page = pypdfium2.PdfDocument(pdf([(20, 30 + 13 * i, line) for i, line in enumerate(LINES)]))[0]
    picture = page.render(scale=2).to_pil().convert("L").crop((0, 0, 600, 400))

    def save(kind):
        file = io.BytesIO()
        picture.rotate(1, fillcolor=255).save(file, kind)
        return file.getvalue()

    return save


@pytest.mark.parametrize(("format", "kind"), [("image", "JPEG"), ("pdf", "PDF")])
def test_a_scan_is_read(prose, scan, format, kind, monkeypatch):
    monkeypatch.setattr(ocr, "PAGE_PIXELS", 800)
    assert prose(format, scan(kind)) == [" ".join(LINES)]


def test_a_bad_picture_says_why(read, scan, monkeypatch):
    assert "corrupt" in read("image", scan("PNG")[:200])[0].cause
    monkeypatch.setattr(limits, "PIXELS", 1000)
    assert "limit of 1,000 pixels" in read("image", scan("PNG"))[0].cause


def test_without_the_extra_the_error_says_how_to_get_it(read, monkeypatch):
    monkeypatch.setattr(ocr, "has_ocr", lambda: False)
    assert "kgbuild[ocr]" in read("image", b"\x89PNG")[0].cause
