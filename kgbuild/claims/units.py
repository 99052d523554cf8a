"""Splits the source into the units of text that a direct extraction reads."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kgbuild.claims.types import Unit
from kgbuild.core.outcome import Result
from kgbuild.syntax.analysis import Analysis, Sentence
from kgbuild.syntax.phrase import Phrase

# With its reply, a window of this many words fits the smallest context that servers default to.
WINDOW = 1000


def direct_units(
    analysis: Analysis, wanted: Sequence[Sentence], result: Result, size: str
) -> list[Unit]:
    """The sentences, passages or windows of the document that hold the `wanted` sentences."""
    if size == "sentence":
        return [stretch(analysis, [sentence], result) for sentence in wanted]
    groups = by_passage(analysis.sentences) if size == "passage" else [analysis.sentences]
    chosen = set(wanted)
    return [
        stretch(analysis, window, result)
        for group in groups
        for window in windows(group, WINDOW)
        if not chosen.isdisjoint(window)
    ]


def stretch(analysis: Analysis, sentences: Sequence[Sentence], result: Result) -> Unit:
    lines = (" ".join(s.tree.text for s in group) for group in by_passage(sentences))
    tree = Phrase.of(sentences[0].tree) if len(sentences) == 1 else None
    return Unit("\n".join(lines), analysis, tuple(sentences), result, tree)


def by_passage(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    return [list(group) for _, group in groupby(sentences, key=lambda s: id(s.passage))]


def windows(sentences: Sequence[Sentence], most: int) -> Iterator[list[Sentence]]:
    """Runs of whole sentences, each of at most `most` words unless one sentence is longer."""
    window: list[Sentence] = []
    words = 0
    for sentence in sentences:
        if window and words + len(sentence.tree.words) > most:
            yield window
            window, words = [], 0
        window.append(sentence)
        words += len(sentence.tree.words)
    if window:
        yield window
