"""Word documents, read from their XML so that both the usual and the strict dialect work."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.bibliography import is_citation
from kgbuild.documents.cleaning import is_raised_mark
from kgbuild.documents.prose import (
    CAPTION_LABEL,
    Piece,
    broken_lines,
    cell_of,
    compose,
    table_pieces,
)
from kgbuild.documents.tables import Cell

_OLE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_FURNITURE_STYLE = re.compile(
    r"toc |table of|index |bibliography|header|footer|html preformatted|macro|\bcode\b|verbatim"
)
# Tracked deletions, the duplicate of each text box, and formulas.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}oMathPara", "{*}rt")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CODE_FONT = re.compile(r"Consolas|Menlo|Monaco|Mono\b|Lucida Console")


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    package = _Package(data)
    main = package.main_part()
    body = package.part(main)
    if body is None or etree.QName(body).localname != "document":
        raise InputError("it is a ZIP archive, but not a Word document")
    folder = main.rpartition("/")[0]
    styles = _style_names(package.part(f"{folder}/styles.xml"))
    pieces = list(_pieces(body, styles))
    if not pieces and next(body.iter("{*}drawing", "{*}pict"), None) is not None:
        raise InputError("it holds only images, no text; run OCR on it first")
    for notes in ("footnotes", "endnotes"):
        if (part := package.part(f"{folder}/{notes}.xml")) is not None:
            pieces += [piece for piece in _pieces(part, styles) if not is_citation(piece.text)]
    properties = package.part("docProps/core.xml")
    yield compose(name, pieces, None if properties is None else properties.findtext("{*}title"))


class _Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise InputError("it is password-protected; save a copy without the password")
            raise InputError("it is in an old Office format; save it as .docx")
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise InputError("it is corrupt, or not a DOCX file") from error
        self._unpacked = 0

    def main_part(self) -> str:
        links = self.part("_rels/.rels")
        for link in () if links is None else links.iter("{*}Relationship"):
            if link.get("Type", "").endswith("/officeDocument"):
                return link.get("Target", "").lstrip("/")
        return "word/document.xml"

    def part(self, name: str) -> Any:
        try:
            # zipfile never unpacks more than the size that an entry states.
            self._unpacked += self._archive.getinfo(name).file_size
        except KeyError:
            return None
        if self._unpacked > limits.UNPACKED_BYTES:
            raise limits.too_large("its unpacked size", limits.UNPACKED_BYTES)
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
        try:
            with self._archive.open(name) as file:
                return etree.parse(file, parser).getroot()
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise limits.too_deep(limits.ELEMENT_NESTING) from error
            raise InputError(f"it is corrupt: {name} is not valid XML ({error.msg})") from error
        except _DAMAGE as error:
            raise InputError(f"it is corrupt: {name} cannot be unpacked ({error})") from error
        except RuntimeError as error:
            raise InputError(
                "it is password-protected; save a copy without the password"
            ) from error


def _attribute(element: Any, name: str = "val") -> str:
    """An attribute in either dialect's namespace; empty if it, or the element, is missing."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def _style_names(styles: Any) -> dict[str, str]:
    """Ids are in the author's language ("berschrift1"), names always in English."""
    found = () if styles is None else styles.iter("{*}style")
    return {_attribute(s, "styleId"): _attribute(s.find("{*}name")).lower() for s in found}


def _pieces(part: Any, styles: dict[str, str]) -> Iterator[Piece]:
    etree.strip_elements(part, *_UNSEEN, with_tail=False)
    walk = etree.iterwalk(part, events=("start",), tag=("{*}p", "{*}tbl"))
    for _, element in walk:
        if element.tag.endswith("}tbl"):
            walk.skip_subtree()
            yield from table_pieces([_cells(row, styles) for row in element.iterfind("{*}tr")])
            continue
        style = _attribute(element.find("{*}pPr/{*}pStyle"))
        style = styles.get(style) or style.lower()
        runs = list(_runs(element))
        if runs and not _FURNITURE_STYLE.search(style) and not all(map(_is_code, runs)):
            text = _text(runs)
            yield from broken_lines(text.split("\n"), _kind(element, style, text))


def _cells(row: Any, styles: dict[str, str]) -> list[Cell]:
    repeats = row.find("{*}trPr/{*}tblHeader") is not None
    cells = []
    for cell in row.iterfind("{*}tc"):
        bold = all(run.find("{*}rPr/{*}b") is not None for run in cell.iter("{*}r"))
        span = _attribute(cell.find("{*}tcPr/{*}gridSpan"))
        cells.append(cell_of(list(_pieces(cell, styles)), repeats or bold, int(span or 1)))
    return cells


def _runs(paragraph: Any) -> Iterator[Any]:
    """The paragraph's own runs; those of a text box anchored in it belong to other paragraphs."""
    walk = etree.iterwalk(paragraph, events=("start",), tag="{*}r")
    for _, run in walk:
        walk.skip_subtree()
        marks = [run.find(f"{{*}}rPr/{{*}}{mark}") for mark in ("vanish", "strike")]
        if all(mark is None or _attribute(mark) in ("0", "false") for mark in marks):
            yield run


def _is_code(run: Any) -> bool:
    return bool(_CODE_FONT.search(_attribute(run.find("{*}rPr/{*}rFonts"), "ascii")))


def _text(runs: list[Any]) -> str:
    parts = [""]
    for run in runs:
        text = "".join(map(_characters, run.iterchildren("{*}*")))
        raised = _attribute(run.find("{*}rPr/{*}vertAlign")) == "superscript"
        if text and not (raised and is_raised_mark(parts[-1], text)):
            parts.append(text)
    return "".join(parts)


def _characters(element: Any) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag == "br" and _attribute(element, "type") in ("page", "column"):
        return " "
    return element.text or "" if tag == "t" else _CHARACTERS.get(tag, "")


def _kind(paragraph: Any, style: str, text: str) -> str:
    if style.startswith(("heading", "title", "subtitle")):
        return "heading"
    if "caption" in style or CAPTION_LABEL.match(text):
        return "caption"
    listed = style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None
    return "item" if listed else "paragraph"
