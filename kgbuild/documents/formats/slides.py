"""PowerPoint: each slide is a page, with its title, text, tables and the speaker's notes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import PythonPptxError
from pptx.shapes.group import GroupShape

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.cleaning import raised_text
from kgbuild.documents.formats.package import Package
from kgbuild.documents.prose import Piece, broken_lines, cell_of, compose, table_pieces

_KINDS = {
    **dict.fromkeys((PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE), "heading"),
    **dict.fromkeys((PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT), "item"),
}
_FOOTERS = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.DATE)
_DAMAGE = (
    *(PythonPptxError, etree.LxmlError, zipfile.BadZipFile, zlib.error),
    *(KeyError, ValueError, AttributeError, EOFError, RuntimeError),
)


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    Package(data, "pptx").check_xml_size()
    try:
        pieces = [
            piece for slide in Presentation(io.BytesIO(data)).slides for piece in _slide(slide)
        ]
    except _DAMAGE as error:
        raise InputError("it is corrupt, or not a .pptx file") from error
    yield compose(name, pieces, next((p.text for p in pieces if p.kind == "heading"), None))


def _slide(slide: Any) -> Iterator[Piece]:
    yield Piece("", turns=(0,))
    found = list(_shapes(slide.shapes))
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
        found += _paragraphs(notes, "paragraph")
    hidden = slide.element.get("show") in ("0", "false")
    yield from (piece._replace(removed="hidden slide") if hidden else piece for piece in found)


def _shapes(shapes: Any) -> Iterator[Piece]:
    """The title, and then from the top down: the file has them in the order they were drawn."""
    for shape in sorted(shapes, key=lambda s: (_kind(s) != "heading", s.top or 0, s.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table)
        elif shape.has_text_frame and _role(shape) in _FOOTERS:
            yield Piece(shape.text_frame.text, removed="running head")
        elif shape.has_text_frame:
            yield from _paragraphs(shape.text_frame, _kind(shape))


def _role(shape: Any) -> Any:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _kind(shape: Any) -> str:
    return _KINDS.get(_role(shape), "paragraph")


def _table(table: Any) -> Iterator[Piece]:
    return table_pieces(
        [
            [
                cell_of(list(_paragraphs(cell.text_frame, "paragraph")), table.first_row and not i)
                for cell in row.cells
            ]
            for i, row in enumerate(table.rows)
        ]
    )


def _paragraphs(frame: Any, kind: str) -> Iterator[Piece]:
    for paragraph in frame.paragraphs:
        text = ""
        for run in paragraph._element.content_children:
            style = run.find("{*}rPr")
            given = {} if style is None else style.attrib
            if given.get("strike", "noStrike") != "noStrike":
                yield Piece(run.text, removed="struck out")
            else:
                raised = given.get("baseline", "0")[0] not in "0-"
                text += raised_text(text, run.text) if raised else run.text
        yield from broken_lines(text.splitlines(), kind)
