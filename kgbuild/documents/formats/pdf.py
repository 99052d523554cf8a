"""PDF: each page's lines, without running heads and page numbers, joined into paragraphs."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document
from kgbuild.documents.formats import NEEDS_OCR, has_ocr, ocr, pdf_flow
from kgbuild.documents.formats.package import LOCKED
from kgbuild.documents.formats.pdf_lines import Line, page_lines
from kgbuild.documents.items import Notice
from kgbuild.documents.prose import compose

_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure | Notice]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            title = _title(pdf)
            pages = [_page(pdf, number) for number in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError(LOCKED) from error
        raise InputError("it is corrupt, or not a PDF file") from error
    scans = sum(page is None for page in pages)
    advice = "OCR finds no text there" if has_ocr() else NEEDS_OCR
    if scans and not any(pages):
        raise InputError(f"it is image-only (a scan?), or its fonts do not map to text; {advice}")
    yield compose(name, pdf_flow.pieces([page or [] for page in pages]), title)
    cause = f"{scans} of its {len(pages)} pages are image-only; {advice}"
    # A picture on a page of its own is usual; more pictures than text are a scan.
    if scans > len(pages) / 2:
        yield Failure(name, cause)
    elif scans and not has_ocr():
        yield Notice(name, cause)


def _title(pdf: Any) -> str | None:
    try:
        title = pdf.get_metadata_value("Title")
    except UnicodeError:
        return None
    return None if title.lower() in ("untitled", "(anonymous)") else title


def _page(pdf: Any, number: int) -> list[Line] | None:
    """The page's lines; None for a picture that cannot be read."""
    with closing(pdf[number]) as page, closing(page.get_textpage()) as textpage:
        lines = page_lines(textpage, number)
        if _is_legible(lines) and not _is_scan(page, lines):
            return lines
        if not has_ocr():
            return None
        picture = page.render(scale=ocr.PAGE_PIXELS / max(page.get_size())).to_pil()
        return ocr.recognise(picture, number) or None


def _is_scan(page: Any, lines: list[Line]) -> bool:
    """A picture with no text on it, or one that fills the page and has only a stamp on it."""
    letters = sum(character.isalpha() for line in lines[:10] for character in line.text)
    if letters > 100 or len(lines) > 3:
        return False
    width, height = page.get_size()
    for picture in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if letters < 5 or (has_ocr() and (right - left) * (top - bottom) > width * height * 0.8):
            return True
    return False


def _is_legible(lines: list[Line]) -> bool:
    """A font that does not say which letters its shapes are gives control codes."""
    text = "".join(line.text for line in lines)
    return sum(not c.isprintable() or c == "\ufffd" for c in text) <= 10 + len(text) * 0.3
