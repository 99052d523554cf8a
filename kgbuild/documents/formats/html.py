"""The prose of a web page, block by block."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from kgbuild.core import decoding, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats import html_furniture
from kgbuild.documents.layout import ends_sentence, find_blocks
from kgbuild.documents.prose import LINKS, Piece, broken_lines, cell_of, compose, table_pieces
from kgbuild.documents.tables import Cell

_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "dt", "summary", "legend"), "heading"),
    **dict.fromkeys(("td", "th"), "paragraph"),
    "caption": "heading",
    "figcaption": "caption",
    "li": "item",
    "dd": "item",
}
_BLOCKS = frozenset(_KINDS) | {
    *("address", "article", "aside", "blockquote", "body", "center", "details", "div", "dl"),
    *("fieldset", "figure", "footer", "form", "header", "hr", "main", "nav", "ol", "p", "pre"),
    *("section", "table", "tr", "ul"),
}
_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s?=\s?[\"']?([\w-]{2,30})")
# A newline in the source is a space, but after a hyphen it may be a broken word.
_SOURCE_SPACE = re.compile(r"(?<!-)[\r\n\u2028]")
_BOLD = re.compile(r"font(?:-weight)?:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_BREAK = "\u2028"
_UNPARSABLE = re.compile(r"\x1b\[[\d;]{0,20}m|" "[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    text = decoding.decode(data, options.encoding or _declared_encoding(data))
    decoding.check_text(text)
    page = parse(text)
    found = pieces(page)
    if not any(piece.kind != "heading" and not piece.removed for piece in found):
        found += _preformatted(page)
    yield compose(name, found, title_of(page))


def parse(text: str) -> Any:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # Browsers show what follows </html>; this parser would drop it.
    markup = _PAGE_END.sub("", _UNPARSABLE.sub("", text)).encode()
    try:
        page = etree.fromstring(markup or b" ", parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"it is not valid HTML ({error.msg})") from error
    if any("depth" in entry.message for entry in parser.error_log.filter_from_fatals()):
        raise limits.too_deep(limits.ELEMENT_NESTING)
    return etree.Element("html") if page is None else page


def title_of(page: Any) -> str | None:
    for path in ("head/title", ".//h1"):
        if (found := page.find(path)) is not None and (text := "".join(found.itertext()).strip()):
            return text
    return None


def pieces(page: Any) -> list[Piece]:
    furniture = html_furniture.Furniture(page)
    collector = _Collector()
    walk = etree.iterwalk(furniture.content, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            collector.leave(element)
        elif element is not furniture.content and furniture.holds(element):
            walk.skip_subtree()
            collector.enter(element, text=False)
        else:
            collector.enter(element)
        if len(collector.kinds) > limits.ELEMENT_NESTING:
            raise limits.too_deep(limits.ELEMENT_NESTING)
    return collector.pieces


class _Collector:
    """Gathers running text until an element begins or ends a block."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.kinds = ["paragraph"]
        self._parts: list[str] = []
        self._links = 0
        self._linked = 0
        self._quotes = 0
        self._bold = 0
        self._plain = 0  # how many runs of text were not bold
        self._tables: list[list[list[Cell]]] = []
        self._cells: list[tuple[int, int]] = []  # as each began, `len(pieces)` and `_plain`

    def enter(self, element: Any, text: bool = True) -> None:
        tag, outer = element.tag, self.kinds[-1]
        if tag in _BLOCKS:
            self._flush()
        inner = "paragraph" if tag == "p" and outer == "heading" else outer
        self.kinds.append(
            "caption" if html_furniture.is_caption(element) else _KINDS.get(tag, inner)
        )
        self._links += _is_link(element)
        self._bold += _is_bold(element)
        self._quotes += tag == "blockquote"
        if tag == "table":
            self._tables.append([[]])
        elif tag == "tr" and self._tables:
            self._tables[-1].append([])
        elif tag in ("td", "th"):
            self._cells.append((len(self.pieces), self._plain))
        elif tag == "br":
            self._parts.append(_BREAK)
        if text:
            self._add(element.text)

    def leave(self, element: Any) -> None:
        if element.tag in _BLOCKS or len(self.kinds) == 2:
            self._flush()
        self.kinds.pop()
        self._links -= _is_link(element)
        self._bold -= _is_bold(element)
        self._quotes -= element.tag == "blockquote"
        if element.tag in ("td", "th"):
            self._end_cell(element)
        elif element.tag == "table":
            self._end_table(element)
        self._add(element.tail)

    def _end_cell(self, element: Any) -> None:
        start, plain = self._cells.pop()
        if self._tables:
            spans = _span(element, "colspan"), _span(element, "rowspan")
            self._tables[-1][-1].append(cell_of(self.pieces[start:], plain == self._plain, *spans))
            del self.pieces[start:]

    def _end_table(self, element: Any) -> None:
        rows = self._tables.pop()
        if element.get("role") == "presentation":
            self.pieces += [piece for row in rows for cell in row for piece in cell.content]
        else:
            self.pieces += table_pieces(rows, "infobox" in element.get("class", ""))

    def _add(self, text: str | None) -> None:
        if text:
            self._parts.append(_SOURCE_SPACE.sub(" ", text))
            self._linked += _letters(text) if self._links else 0
            self._plain += not (self._bold or text.isspace())

    def _flush(self) -> None:
        text, kind = "".join(self._parts).strip(), self.kinds[-1]
        menu = self._linked and self._linked > 0.9 * _letters(text) and not ends_sentence(text)
        reason = LINKS if menu and kind != "heading" else None
        for piece in broken_lines(text.split(_BREAK), kind):
            self.pieces.append(piece._replace(quoted=self._quotes, removed=piece.removed or reason))
        self._parts, self._linked = [], 0


def _is_link(element: Any) -> bool:
    return element.tag == "a" and "href" in element.attrib


def _is_bold(element: Any) -> bool:
    return element.tag in ("b", "strong", "th", "thead", "u") or bool(
        _BOLD.search(element.get("style", ""))
    )


def _span(element: Any, name: str) -> int:
    value = element.get(name, "").strip()
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _preformatted(page: Any) -> list[Piece]:
    """Mail archives and old filings put all their prose in <pre>, which elsewhere is code."""
    texts = ["".join(pre.itertext()) for pre in page.xpath("//pre[not(.//code or ancestor::pre)]")]
    found = [Piece(text[b.start : b.end], b.kind) for text in texts for b in find_blocks(text)]
    return found if any(ends_sentence(piece.text) for piece in found) else []


def _declared_encoding(data: bytes) -> str | None:
    """The page's own word, where detection cannot do better: saved pages often misstate it."""
    found = _CHARSET.search(data[:4096])
    if not found or data.decode("utf-8", "ignore").encode() == data:
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        data.decode(name)
    except (LookupError, ValueError):
        return None
    return None if name.startswith("utf") or name == "iso8859-1" else name
