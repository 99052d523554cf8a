"""Splits a document into cleaned passages for the parser, each with its source offsets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.core import limits
from kgbuild.core.records import Block, Document
from kgbuild.documents import words
from kgbuild.documents.bibliography import REFERENCE, outside_references
from kgbuild.documents.cleaning import PAGE_BREAK, Cleaner, Traced
from kgbuild.documents.layout import find_blocks
from kgbuild.documents.lines import ends_sentence, is_heading
from kgbuild.documents.speakers import TURN, with_speakers

_CLOSERS = r"[\"'”’»)]{0,2}"
# Where to end a window, best first. The first two end a sentence; the surer one skips "Dr. No".
_SEAMS = (
    re.compile(rf"(?:[a-zà-ÿ]{{5}}|\d{{4}}| )[.!?]{_CLOSERS} (?=[\"“«]?[A-ZÀ-Þ])"),
    re.compile(rf"[^\W_]{{3}}(?<![A-Z][a-z]{{2}})\)?[.!?]{_CLOSERS} "),
    re.compile(r"[.!?;:] "),
    re.compile(r", "),
    re.compile(r" "),
)
_LABELLED = re.compile(r"([^:\"“]{2,70}): (?=[A-ZÀ-Þ]\S* \S+ \S)")
_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True)
class Passage:
    """One block, or one window of a long block; `cut` if it had to end inside a sentence."""

    text: str
    kind: str = "paragraph"
    cut: bool = False
    _starts: Sequence[int] = field(default=(), repr=False, hash=False)
    _ends: Sequence[int] = field(default=(), repr=False, hash=False)
    block: Block | None = None

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the document's text."""
        if not self._starts:
            return start, end
        if start >= end:
            point = self._starts[start] if start < len(self.text) else self._ends[-1]
            return point, point
        return self._starts[start], self._ends[end - 1]


def passages(document: Document) -> list[Passage]:
    return [
        passage
        for block, traced, reason in _cleaned(document)
        if not reason
        for passage in _windows(traced, block)
    ]


def removed(document: Document) -> list[tuple[str, str]]:
    """Each text that no passage holds, with the reason: what the reader left out comes first."""
    stored = document.extra.get("removed")
    pairs = [pair for pair in stored if isinstance(pair, list)] if isinstance(stored, list) else []
    return [
        *((str(pair[0]), str(pair[1])) for pair in pairs if len(pair) == 2),
        *((traced.text, reason) for _, traced, reason in _cleaned(document) if reason),
    ]


def _cleaned(document: Document) -> Iterator[tuple[Block, Traced, str | None]]:
    """Each block that holds a word, with the reason for leaving it out if there is one."""
    cleaner = Cleaner(document.text)
    blocks = blocks_of(document)
    texts = [(document.text[block.start : block.end], block.kind) for block in blocks]
    for block, (text, kind), keep in zip(blocks, texts, outside_references(texts), strict=True):
        traced = cleaner.clean(text, kind, block.start)
        if _WORD.search(traced.text) and not PAGE_BREAK.fullmatch(traced.text):
            yield block, traced, "code" if kind == "code" else None if keep else REFERENCE


def blocks_of(document: Document) -> tuple[Block, ...]:
    """The document's own blocks, unless it has none or its text was edited since they were set."""
    if _blocks_fit(document):
        return document.blocks
    return with_speakers(document.text, list(find_blocks(document.text)))


def _blocks_fit(document: Document) -> bool:
    text, done = document.text, 0
    for block in document.blocks:
        if not done <= block.start <= block.end <= len(text):
            return False
        if _WORD.search(text, done, block.start) or text[block.end : block.end + 1].isalnum():
            return False
        done = block.end
    return not _WORD.search(text, done)


def _windows(traced: Traced, block: Block) -> Iterator[Passage]:
    def passage(start: int, end: int, kind: str, cut: bool = False) -> Passage:
        starts, ends = traced.starts[start:end], traced.ends[start:end]
        return Passage(text[start:end], kind, cut, starts, ends, block)

    text, start = traced.text, 0
    turn = TURN.match(text) if block.speaker and block.kind != "field" else None
    if turn and turn[1] == block.speaker:
        start = turn.end()
        yield passage(0, len(turn[0].rstrip(": ")), "heading")
    elif block.kind == "item" and (label := _label(text)):
        start = len(label) + len(": ")
        yield passage(0, len(label), "heading")
    while start < len(text):
        end, cut = _window_end(text, start)
        yield passage(start, end, block.kind, cut)
        start = end + text.startswith(" ", end)


def _label(text: str) -> str | None:
    """The title that an item opens with: "Voice Typing: Dictation became usual."."""
    found = _LABELLED.match(text)
    if not found or not is_heading(found[1]) or not ends_sentence(text):
        return None
    # "Rumour: ..." is no title; it says how far to believe the rest.
    return None if words.DOUBTING_LABEL.search(found[1]) else found[1]


def _window_end(text: str, start: int) -> tuple[int, bool]:
    limit = start + limits.PASSAGE_CHARACTERS
    if len(text) <= limit:
        return len(text), False
    for rank, seam in enumerate(_SEAMS):
        if found := list(seam.finditer(text, start + limits.PASSAGE_CHARACTERS // 10, limit)):
            end = found[-1].end() - 1
            return end, rank > 1 and text[end - 1] not in ".!?"
    return limit - text.endswith(" ", start, limit), True
