"""The stretches that the model reads at once: a sentence, or a run of short lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from kgbuild.extractors.standard.tokens import Span
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Word

# In the parser's words, punctuation included.
_SHORT_LINE, _LONGEST_RUN, _LONGEST = 15, 56, 220
_SENTENCE_END = re.compile(r"[.!?][\"'”’»)\]]*$")
_ABBREVIATION = re.compile(r"\b(?!Inc|Ltd|Co|Jr|Sr)[A-Z][b-df-hj-np-tv-z]{1,2}\.$")  # "Ft.", "Kft."
_PLAIN_END = re.compile(r"[a-z]{4}[.?!]$")


class Segment:
    """`text` has a line break between passages, as in a signature block."""

    def __init__(self, sentences: Sequence[Sentence], words: Sequence[Word] = ()) -> None:
        self.sentences = sentences
        self.words = words or [word for sentence in sentences for word in sentence.tree.words]
        passages = {sentence.tree: sentence.passage for sentence in sentences}
        self._starts: list[int] = []
        self._ends: list[int] = []
        lines, done = [], 0
        for _, group in groupby(self.words, key=lambda word: id(passages[word.tree])):
            line = list(group)
            first = line[0].start
            self._starts += [done + word.start - first for word in line]
            self._ends += [done + word.end - first for word in line]
            lines.append(passages[line[0].tree].text[first : line[-1].end])
            done += len(lines[-1]) + 1
        self.text = "\n".join(lines)

    def words_at(self, span: Span) -> Sequence[Word]:
        return self.words[
            bisect_right(self._ends, span.start) : bisect_left(self._starts, span.end)
        ]

    def span_of(self, words: Sequence[Word], kind: str) -> Span:
        first, last = self.words.index(words[0]), self.words.index(words[-1])
        return Span(self._starts[first], self._ends[last], kind)

    def is_in_a_compound(self, span: Span) -> bool:
        """The "Orlin" of "Orlin-Chef" or "Orlin/Basko", which the parser has as one word."""
        words = self.words_at(span)
        if not words:
            return False
        start, end, _ = self.span_of(words, span.kind)
        before, after = self.text[start : span.start], self.text[span.end : end]
        return bool(re.search(r"\w[-/]$", before) or re.match(r"[-/]\w", after))

    def wording(self, span: Span) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def may_hold_a_fact(self) -> bool:
        """It takes a name, and one more party or a date. That party may be left unspoken."""
        runs = [len(list(run)) for named, run in groupby(self.words, key=_is_named) if named]
        if len(runs) != 1:
            return len(runs) > 1
        if runs[0] > 2 or self.words[0].tree.lang != "en":  # "Orlin CEO Anna Roth" is one run
            return True
        others = (word for word in self.words if not _is_named(word))
        return any(w.pos in ("PRON", "NUM") or w.text[0].isupper() for w in others)


def _is_named(word: Word) -> bool:
    return word.name is not None or word.pos == "PROPN"


def segments_of(sentences: Sequence[Sentence]) -> Iterator[Segment]:
    run: list[Sentence] = []
    for _, group in groupby(sentences, key=lambda sentence: id(sentence.passage)):
        passage = list(group)
        if passage[0].is_header or (_is_short_line(passage) and "@" in passage[0].passage.text):
            continue
        short = _is_short_line(passage)
        if run and (not short or _length([*run, *passage]) > _LONGEST_RUN):
            yield Segment(run)
            run = []
        if short:
            run += passage
        else:
            yield from _whole_sentences(passage)
    if run:
        yield Segment(run)


def _is_short_line(sentences: Sequence[Sentence]) -> bool:
    """Cells and fields stay apart: their neighbours in the text are not those in the table."""
    passage = sentences[0].passage
    if passage.kind in ("cell", "field") or _length(sentences) > _SHORT_LINE:
        return False
    if any(_is_a_clause(sentence.tree.root) for sentence in sentences):
        return False  # bullet points and minutes often have no full stop
    verbs = any(word.pos in ("VERB", "AUX") for s in sentences for word in s.tree.words)
    return not (_PLAIN_END.search(passage.text) or (verbs and _SENTENCE_END.search(passage.text)))


def _is_a_clause(root: Word) -> bool:
    verb = root.child("cop") or root
    return verb.text.islower() and cues.is_finite(root) and root.child("nsubj") is not None


def _whole_sentences(sentences: Sequence[Sentence]) -> Iterator[Segment]:
    """Joins what the parser cut where no sentence ends, as it often does in legal prose."""
    start = 0
    for end, sentence in enumerate(sentences, 1):
        following = sentences[end].tree.words[0].text if end < len(sentences) else None
        text = sentence.tree.text
        ends = (
            _SENTENCE_END.search(text)
            and not _ABBREVIATION.search(text)
            and not (following and (following[0].islower() or following[0] in ",;("))
        )
        if ends or not following or _length(sentences[start : end + 1]) > _LONGEST:
            words = [word for part in sentences[start:end] for word in part.tree.words]
            for first in range(0, len(words), _LONGEST):
                yield Segment(sentences[start:end], words[first : first + _LONGEST])
            start = end


def _length(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.tree.words) for sentence in sentences)
