"""A parsed document: its sentences, and their offsets in the document's text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from kgbuild.core.records import Document, Source
from kgbuild.documents.headers import is_forwarding_line
from kgbuild.documents.passages import Passage
from kgbuild.syntax.cues import quote_open
from kgbuild.syntax.frames import set_frames
from kgbuild.syntax.tree import Reference, Tree, Word


class Parser(Protocol):
    """One language's parser."""

    name: str

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        """Each text's sentences."""


@dataclass(slots=True, eq=False)
class Sentence:
    """`start` and `end` index the document's text; the words' offsets index the passage's."""

    index: int
    tree: Tree
    passage: Passage
    start: int
    end: int

    @property
    def is_header(self) -> bool:
        """A line of a mail's head, which is no prose. Its subject is."""
        block = self.passage.block
        if block is not None and block.kind == "field":
            return block.header != "Subject"
        return is_forwarding_line(self.passage.text)


@dataclass(slots=True, eq=False)
class Analysis:
    document: Document
    lang: str
    sentences: list[Sentence]
    # Reference resolution fills in these three.
    owner: Reference | None = None  # the organisation whose document this is: its "we"
    names: dict[str, Reference] = field(default_factory=dict)  # by each casefolded spelling or term
    terms: set[str] = field(default_factory=set)  # labels that mean something only in this document
    _homes: dict[Word, Sentence] = field(default_factory=dict, repr=False)

    def sentence_of(self, word: Word) -> Sentence:
        if not self._homes:
            self._homes = {w: s for s in self.sentences for w in s.tree.words if w.head is None}
        while word.head is not None:
            word = word.head
        return self._homes[word]

    def source(self, sentences: Sequence[Sentence], rests_on: Sequence[Word] = ()) -> Source:
        """The evidence for a record from `sentences`, whose references point to `rests_on`."""
        document = self.document
        start, end = sentences[0].start, sentences[-1].end
        homes = {(s.start, s.end) for s in map(self.sentence_of, rests_on) if s.start < start}
        pages = (n for n, (_, stop) in enumerate(document.pages, 1) if start < stop)
        return Source(
            doc=document.id,
            start=start,
            end=end,
            text=document.text[start:end],
            lang=self.lang,
            page=next(pages, None),
            meta=document.meta,
            date=document.date,
            before=" ".join(document.text[a:b] for a, b in sorted(homes)) or None,
        )


def assemble(
    document: Document, lang: str, passages: Sequence[Passage], parses: Sequence[list[Tree]]
) -> Analysis:
    """Join a document's passages to their parses."""
    sentences: list[Sentence] = []
    lead_in = None
    for passage, trees in zip(passages, parses, strict=True):
        if passage.kind != "item":
            lead_in = None
        set_frames(trees, lead_in)
        quoted = False
        for tree in trees:
            tree.quoted, quoted = quoted, quote_open(tree.words, quoted)
            start, end = passage.locate(tree.words[0].start, tree.words[-1].end)
            sentences.append(Sentence(len(sentences), tree, passage, start, end))
        if lead_in is None and trees and trees[-1].words[-1].text == ":":
            lead_in = trees[-1]
    return Analysis(document, lang, sentences)
