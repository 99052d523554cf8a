"""The blocks and tables of a parsed web page."""

import re
from typing import Any

from lxml import etree

from kgbuild.core import limits
from kgbuild.documents import words
from kgbuild.documents.cleaning import raised_text
from kgbuild.documents.formats.html_boilerplate import NOT_TEXT, Boilerplate, letters, text_of
from kgbuild.documents.lines import ends_sentence, is_title
from kgbuild.documents.prose import LINKS, Piece, broken_lines, cell_of, table_pieces, typed_pieces
from kgbuild.documents.tables import Cell

_KINDS = {
    **dict.fromkeys(words.word_set("h1 h2 h3 h4 h5 h6 caption dt legend summary"), "heading"),
    **dict.fromkeys(("td", "th"), "paragraph"),
    **dict.fromkeys(("li", "dd"), "item"),
    "figcaption": "caption",
}
_BLOCKS = frozenset(_KINDS) | words.word_set("""
    address article aside blockquote body center details div dl fieldset figure footer form header
    hr html main nav ol p pre section table tr ul
""")
# A newline in the source is a space, but after a hyphen it may be a broken word.
_SOURCE_SPACE = re.compile(r"(?<!-)[\r\n\u2028]")
_BREAK = "\u2028"
_BOLD = re.compile(r"font(?:-weight)?:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align:\s*super", re.IGNORECASE)
_CAPTION = re.compile(r"(?:thumb|-|\b)caption\b|gallerytext")


def pieces(page: Any) -> list[Piece]:
    boilerplate = Boilerplate(page)
    collector = _Collector()
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            collector.leave(element)
            continue
        collector.enter(element)
        if element.tag in NOT_TEXT or (element.tag == "sup" and _is_note_link(element)):
            walk.skip_subtree()
        elif reason := boilerplate.reason(element):
            walk.skip_subtree()
            collector.aside.append(Piece(text_of(element), removed=reason))
        elif element.tag == "pre":
            walk.skip_subtree()
            collector.pieces += typed_pieces(_with_breaks(element))
        elif element.tag == "sup" or _RAISED.search(element.get("style", "")):
            walk.skip_subtree()
            collector.add_raised(element)
        else:
            collector.add(element.text)
        if len(collector.kinds) > limits.ELEMENT_NESTING:
            raise limits.too_deep(limits.ELEMENT_NESTING)
    return _with_listed_names(collector.pieces) + collector.aside


class _Collector:
    """Gathers running text until an element begins or ends a block."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.aside: list[Piece] = []
        self.kinds = ["paragraph"]
        self._parts: list[str] = []
        self._linked: list[str] = []
        # How many such elements are open.
        self._links = self._quotes = self._bold = 0
        self._plain = 0  # how many runs of text were not bold
        self._tables: list[list[list[Cell]]] = []
        self._cells: list[tuple[int, int]] = []  # as each began, `len(pieces)` and `_plain`

    def enter(self, element: Any) -> None:
        tag, outer = element.tag, self.kinds[-1]
        if tag in _BLOCKS:
            self._flush()
        inner = "paragraph" if tag == "p" and outer == "heading" else outer
        is_caption = tag != "caption" and _CAPTION.search(element.get("class", ""))
        self.kinds.append("caption" if is_caption else _KINDS.get(tag, inner))
        self._count(element, 1)
        if tag == "table":
            self._tables.append([[]])
        elif tag == "tr" and self._tables:
            self._tables[-1].append([])
        elif tag in ("td", "th"):
            self._cells.append((len(self.pieces), self._plain))
        elif tag == "br":
            self._parts.append(_BREAK)

    def leave(self, element: Any) -> None:
        if element.tag in _BLOCKS:
            self._flush()
        self.kinds.pop()
        self._count(element, -1)
        if element.tag in ("td", "th"):
            self._end_cell(element)
        elif element.tag == "table":
            self._end_table(element)
        self.add(element.tail)

    def add(self, text: str | None) -> None:
        if text:
            self._parts.append(_SOURCE_SPACE.sub(" ", text))
            self._plain += not (self._bold or text.isspace())
            if self._links:
                self._linked.append(text)

    def add_raised(self, element: Any) -> None:
        text = text_of(element)
        fraction = (element.tail or "").startswith(("/", "⁄"))
        self.add(f" {text}" if fraction else raised_text("".join(self._parts[-3:]), text))

    def _count(self, element: Any, step: int) -> None:
        tag = element.tag
        self._links += step * (tag == "a" and "href" in element.attrib)
        self._quotes += step * (tag == "blockquote")
        if tag in ("b", "strong", "th", "thead", "u") or _BOLD.search(element.get("style", "")):
            self._bold += step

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

    def _flush(self) -> None:
        text, kind = "".join(self._parts).strip(), self.kinds[-1]
        links = LINKS if kind != "heading" and _is_links(text, self._linked) else None
        for piece in broken_lines(text.split(_BREAK), kind):
            self.pieces.append(piece._replace(quoted=self._quotes, removed=piece.removed or links))
        self._parts, self._linked = [], []


def _is_links(text: str, linked: list[str]) -> bool:
    """A menu's entry, or another story's headline with at most a label beside it."""
    if not linked or ends_sentence(text):
        return False
    share = letters("".join(linked)) / max(letters(text), 1)
    headline = len(linked) == 1 and len(linked[0].split()) > 3 and not is_title(linked[0])
    return share > (0.6 if headline else 0.9)


def _with_listed_names(found: list[Piece]) -> list[Piece]:
    """Linked names under "Its subsidiaries are:" are no menu."""
    led_in = False
    for i, piece in enumerate(found):
        if piece.kind != "item":
            led_in = not piece.removed and piece.text.endswith(":")
        elif led_in and piece.removed == LINKS and is_title(piece.text):
            found[i] = piece._replace(removed=None)
    return found


def _span(element: Any, name: str) -> int:
    value = element.get(name, "").strip()
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1


def _is_note_link(raised: Any) -> bool:
    return "reference" in raised.get("class", "") or raised.find("a") is not None


def _with_breaks(pre: Any) -> str:
    nodes = pre.xpath(".//text() | .//br")
    return "".join(node if isinstance(node, str) else "\n" for node in nodes)
