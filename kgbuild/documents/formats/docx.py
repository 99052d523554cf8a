"""Word documents, read from their XML so that both the usual and the strict dialect work."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from kgbuild.core import decoding, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.bibliography import REFERENCE, is_citation
from kgbuild.documents.formats import extension_of, html, html_text, mail
from kgbuild.documents.formats.docx_runs import Run, Styles, attribute, text_of
from kgbuild.documents.formats.package import Package
from kgbuild.documents.lines import is_prose
from kgbuild.documents.prose import (
    CAPTION_LABEL,
    Piece,
    broken_lines,
    cell_of,
    compose,
    table_pieces,
    typed_pieces,
)
from kgbuild.documents.tables import Cell

# Word's own styles for what is no part of the text.
_APPARATUS = re.compile(r"(?:toc|index) ?(?:\d|heading)|table of \w+|bibliography|header|footer")
_CODE_STYLE = re.compile(
    r"html preformatted|macro(?: text)?|(?:source ?)?code(?: ?block)?|verbatim"
)
# Tracked deletions, the duplicate of each text box, formulas, and formatting that was changed.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}oMathPara", "{*}rt")
_DELETED_MARK = "{*}pPr/{*}rPr/{*}del", "{*}pPr/{*}rPr/{*}moveFrom"


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    word = _Word(data)
    properties = word.package.xml("docProps/core.xml")
    title = None if properties is None else properties.findtext("{*}title")
    yield compose(name, word.pieces(), title)


class _Word:
    def __init__(self, data: bytes, depth: int = 0) -> None:
        limits.check_container_depth(depth)
        self._depth = depth
        self.package = Package(data, "docx")
        self.package.check_xml_size()
        mains = self.package.links("", "officeDocument").values()
        self._main = next(iter(mains), "word/document.xml")
        self._styles = Styles(self._part("styles"))

    def pieces(self) -> list[Piece]:
        body = self.package.xml(self._main)
        if body is None or etree.QName(body).localname != "document":
            raise InputError("it is a ZIP archive, but not a Word document")
        found = list(self._blocks(_accepted(body)))
        if not found and next(body.iter("{*}drawing", "{*}pict"), None) is not None:
            raise InputError("it holds only images, no text; save it as a PDF, which OCR can read")
        for notes in (self._part("footnotes"), self._part("endnotes")):
            for piece in () if notes is None else self._blocks(_accepted(notes)):
                found.append(
                    piece._replace(removed=REFERENCE) if is_citation(piece.text) else piece
                )
        return found

    def _part(self, name: str) -> Any:
        return self.package.xml(f"{self._main.rpartition('/')[0]}/{name}.xml")

    def _blocks(self, parent: Any) -> Iterator[Piece]:
        walk = etree.iterwalk(parent, events=("start",), tag=("{*}p", "{*}tbl", "{*}altChunk"))
        for _, element in walk:
            if element.tag.endswith("}tbl"):
                walk.skip_subtree()
                yield from table_pieces(self._rows(element))
            elif element.tag.endswith("}altChunk"):
                yield from self._embedded(attribute(element, "id"))
            else:
                yield from self._paragraph(element)

    def _paragraph(self, paragraph: Any) -> Iterator[Piece]:
        style, runs = self._styles.name(paragraph), list(self._styles.runs(paragraph))
        shown = [run for run in runs if not run.removed]
        text = text_of(shown)
        if _APPARATUS.fullmatch(style):
            yield Piece(text, removed=f"style {style}")
        elif _is_code(style, shown, text):
            yield Piece(text, removed="code")
        else:
            yield from broken_lines(text.split("\n"), _kind(paragraph, style, text))
        yield from (Piece(run.text, removed=run.removed) for run in runs if run.removed)

    def _rows(self, table: Any) -> list[list[Cell]]:
        if len(list(table.iterancestors("{*}tbl"))) >= limits.TABLE_NESTING:
            raise limits.too_deep(limits.TABLE_NESTING)
        return [
            [self._cell(cell, row) for cell in _children(row, "{*}tc")]
            for row in _children(table, "{*}tr")
        ]

    def _cell(self, cell: Any, row: Any) -> Cell:
        runs = (run for p in cell.iterfind("{*}p") for run in self._styles.runs(p))
        bold = all(run.bold for run in runs if run.text.strip())
        marked = bold or row.find("{*}trPr/{*}tblHeader") is not None
        span = attribute(cell.find("{*}tcPr/{*}gridSpan"))
        return cell_of(list(self._blocks(cell)), marked, int(span) if span.isdecimal() else 1)

    def _embedded(self, key: str) -> list[Piece]:
        """A web page, a text or another Word file that Word shows in its place."""
        unlinked = (name for name in self.package.sizes if "chunk" in name.lower())
        name = self.package.links(self._main, "aFChunk").get(key) or next(unlinked, "")
        if name not in self.package.sizes:
            raise InputError("it is corrupt: an embedded part is missing")
        data, kind = self.package.read(name), extension_of(name)
        if data.startswith(b"PK"):
            return _Word(data, self._depth + 1).pieces()
        if kind in ("mht", "mhtml"):
            return mail.body_pieces(data)
        if kind == "rtf":
            return [Piece(name, removed="embedded RTF, which is not read")]
        text = decoding.decode(data)
        return typed_pieces(text) if kind == "txt" else html_text.pieces(html.parse(text))


def _accepted(part: Any) -> Any:
    """The part with its tracked changes accepted."""
    for mark in list(part.iterfind(".//{*}trPr/{*}del")):
        row = mark.getparent().getparent()
        row.getparent().remove(row)
    for paragraph in list(part.iter("{*}p")):
        if any(paragraph.find(mark) is not None for mark in _DELETED_MARK):
            following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
            if following is not None and following.tag == paragraph.tag:
                following[:0] = [child for child in paragraph if not child.tag.endswith("}pPr")]
    etree.strip_elements(part, *_UNSEEN, with_tail=False)
    return part


def _children(parent: Any, tag: str) -> Iterator[Any]:
    """The rows or cells of `parent`, also those that a content control wraps."""
    walk = etree.iterwalk(parent, events=("start",), tag=tag)
    for _, child in walk:
        walk.skip_subtree()
        yield child


def _is_code(style: str, runs: list[Run], text: str) -> bool:
    """Some people type everything in a fixed-width font, so the text must look like code too."""
    set_as_code = _CODE_STYLE.fullmatch(style) or all(run.fixed_width for run in runs)
    signs = _CODE_STYLE.fullmatch(style) or re.search(r"[={}<>_#\\]|\w\(|--\w|;\Z", text)
    return bool(set_as_code and signs) and not is_prose(text)


def _kind(paragraph: Any, style: str, text: str) -> str:
    if style.startswith(("heading", "title", "subtitle")):
        return "heading"
    if "caption" in style or CAPTION_LABEL.match(text):
        return "caption"
    listed = style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None
    return "item" if listed else "paragraph"
