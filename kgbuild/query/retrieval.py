"""The sentences nearest to a question, from the graph's quotations and from documents."""

import heapq
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.core.records import Document, Source
from kgbuild.core.spelling import words
from kgbuild.query.index import Index
from kgbuild.query.questions.answering import Outcome
from kgbuild.query.spellings import bare

_SENTENCE = re.compile(
    r"\S.*?(?:(?<![A-Z])(?<![A-Z][a-z])(?<!Inc)[.!?][\"”»)]?(?= [\"“«¿]?[A-ZÀ-Þ])|$)"
)
_CANDIDATES = 200
_NAME_WEIGHT = 2


class Passage(NamedTuple):
    """A sentence that gave no claim is not `extracted`: it may state what the graph lacks."""

    source: Source
    extracted: bool


def nearest(
    index: Index, outcome: Outcome, documents: Iterable[Document] = (), most: int = 3
) -> list[Passage]:
    """A sentence scores for each word of the question that it has, and more for each name."""
    names = [
        {
            " ".join(bare(name))
            for name in (text, *(n for node in nodes for n in (node.label, *node.aliases)))
        }
        for text, nodes in outcome.names.items()
    ]
    search = [f'"{word}"*' for stems in outcome.stems for word in stems if word.isalnum()]
    search += ['"{}"'.format(name.replace('"', " ")) for forms in names for name in forms]
    if not search:
        return []

    def score(text: str, labels: str = "") -> float:
        said, named = (f" {' '.join(words(t))} " for t in (text, f"{text} {labels}"))
        hits = sum(any(f" {stem}" in said for stem in stems) for stems in outcome.stems)
        return hits + _NAME_WEIGHT * sum(any(f" {n} " in named for n in forms) for forms in names)

    scores: dict[tuple[str, int], tuple[float, Passage]] = {}
    for claim in index.quoting(" OR ".join(search), _CANDIDATES):
        labels = " ".join(node.label for node in claim.nodes() if node.named)
        for source, _ in claim.quotations():
            found = score(source.text, labels), Passage(source, True)
            place = source.doc, source.start
            scores[place] = max(scores.get(place, found), found, key=lambda pair: pair[0])
    quoted = {words(passage.source.text) for _, passage in scores.values()}
    read = (
        (score(s.text), Passage(s, False))
        for d in documents
        for s in _sentences(d)
        if words(s.text) not in quoted
    )
    candidates = [*scores.values(), *heapq.nlargest(most, read, key=lambda pair: pair[0])]
    best = heapq.nlargest(most, candidates, key=lambda pair: pair[0])
    return [passage for points, passage in best if points]


def _sentences(document: Document) -> Iterator[Source]:
    from kgbuild.documents.passages import passages

    for passage in passages(document):
        for found in _SENTENCE.finditer(passage.text):
            start, end = passage.locate(*found.span())
            pages = (n for n, (_, stop) in enumerate(document.pages, 1) if start < stop)
            text = document.text[start:end]
            yield Source(
                document.id,
                start,
                end,
                text,
                document.lang or "en",
                next(pages, None),
                document.meta,
                date=document.date,
            )
