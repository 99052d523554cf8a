"""PDF: the lines of each page, less the furniture, joined into paragraphs."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document
from kgbuild.documents.formats import pdf_flow
from kgbuild.documents.formats.pdf_lines import Line, page_lines
from kgbuild.documents.formats.pdf_pages import body_lines
from kgbuild.documents.prose import compose

_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_OCR = "run OCR on it first"


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            title = _title(pdf)
            pages = [_page(pdf, number) for number in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError(
                "it is password-protected; save a copy without the password"
            ) from error
        raise InputError("it is corrupt, or not a PDF file") from error
    scans = sum(page is None for page in pages)
    if scans and not any(pages):
        raise InputError(f"it is image-only, with no text layer (a scan?); {_OCR}")
    lines = body_lines([page or [] for page in pages])
    _check_legible(lines)
    yield compose(name, pdf_flow.pieces(lines, len(pages)), title)
    # A picture on a page of its own is usual; more pictures than text are a scan.
    if scans > len(pages) / 2:
        yield Failure(name, f"{scans} of its {len(pages)} pages are image-only; {_OCR}")


def _title(pdf: Any) -> str | None:
    try:
        title = pdf.get_metadata_value("Title")
    except UnicodeError:
        return None
    return None if title.lower() in ("untitled", "(anonymous)") else title


def _page(pdf: Any, number: int) -> list[Line] | None:
    """The page's lines; None for a picture with at most a stamp on it."""
    with closing(pdf[number]) as page, closing(page.get_textpage()) as textpage:
        lines = page_lines(textpage, number)
        if sum(character.isalpha() for line in lines[:10] for character in line.text) >= 5:
            return lines
        pictures = page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])
        return None if next(pictures, None) else lines


def _check_legible(lines: list[Line]) -> None:
    """A font that does not say which letters its shapes are gives control codes."""
    sample = "".join(line.text for line in lines[:: len(lines) // 100 + 1])
    if sum(not c.isprintable() or c == "\ufffd" for c in sample) > 10 + len(sample) * 0.3:
        raise InputError(f"its fonts do not map to text, so it cannot be read as it is; {_OCR}")
