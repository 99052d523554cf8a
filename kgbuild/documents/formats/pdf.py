"""PDF: lines from the pages, furniture off, then paragraphs."""

import pypdfium2

from kgbuild.documents.prose import Piece, compose
from kgbuild.errors import InputError
from kgbuild.options import ReadOptions
from kgbuild.records import Document


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    try:
        pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]
    except pypdfium2.PdfiumError as error:
        raise InputError(str(error)) from error
    return compose(name, [Piece(text, turns=(0,)) for text in pages])
