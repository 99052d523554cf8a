"""Finding a model's words in a source sentence, whatever their case, accents or spacing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Analysis, Sentence
from kgbuild.syntax.lexicon import lexicon
from kgbuild.syntax.tree import Word

PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_SHORTEST_STEM = 4


def pieces(text: str) -> list[str]:
    """Runs of letters and numbers, in lower case and without accents."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return PIECE.findall(text.casefold())


class Index:
    """One sentence's words, by what they say and by what they stand for."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = sentence.tree.words
        self.said: dict[str, list[Word]] = defaultdict(list)
        self.meant: dict[str, list[Word]] = defaultdict(list)
        self._labelled: dict[str, list[list[Word]]] = defaultdict(list)
        self._owners: list[Word] = []
        self._edges = {0}
        self._squashed = ""
        for word in self.words:
            own = pieces(word.text)
            for piece in own:
                self._squashed += piece
                self._owners += [word] * len(piece)
                self._edges.add(len(self._squashed))
            for piece in dict.fromkeys([*own, *pieces(word.lemma)]):
                self.said[piece].append(word)
            for reference in filter(None, (word.reference, word.dropped)):
                if reference.antecedent:
                    self._mean(reference.label, [word])
        for entity in sentence.tree.entities:
            self._mean(entity.label, entity.words)

    def _mean(self, label: str, words: list[Word]) -> None:
        self._labelled["".join(pieces(label))].append(words)
        for piece in pieces(label):
            self.meant[piece] += words

    def matching(self, piece: str) -> list[Word]:
        """The words that are this piece, stand for it, or differ only in a short ending."""
        said = self.said.get(piece, [])
        if found := said + [word for word in self.meant.get(piece, ()) if word not in said]:
            return found
        stems = (piece[:-n] for n in (1, 2, 3) if len(piece) - n >= _SHORTEST_STEM)
        near = (word for stem in stems if stem.isalpha() for word in self.said.get(stem, ()))
        return [word for word in near if word.name is None and word.pos != "PROPN"]

    def whole(self, wanted: list[str]) -> list[list[Word]]:
        """Each run of words that spells `wanted`, and each mention of what has that label."""
        key = "".join(wanted)
        runs = list(self._runs(key)) if key else []
        return runs + [words for words in self._labelled.get(key, ()) if key and words not in runs]

    def _runs(self, key: str) -> Iterator[list[Word]]:
        at = self._squashed.find(key)
        while at >= 0:
            if at in self._edges and at + len(key) in self._edges:
                yield self.words[self._owners[at].i : self._owners[at + len(key) - 1].i + 1]
            at = self._squashed.find(key, at + 1)

    def scattered(self, wanted: list[str]) -> list[Word]:
        """Words for all of `wanted`, as close as can be: "small firm" in "small, old firm"."""
        grammar = lexicon(self.sentence.tree.lang)
        glue = {"s", *grammar.genitives.single, *grammar.articles.single}
        options = [self.matching(piece) for piece in wanted if piece not in glue]
        if not options or not all(options):
            return []
        choices = (
            {min(some, key=lambda word: abs(word.i - start.i)) for some in options}
            for start in min(options, key=len)
        )
        best = min(choices, key=lambda words: max(w.i for w in words) - min(w.i for w in words))
        found = sorted(best, key=lambda word: word.i)
        return [] if _mixes_names(found, wanted) else found


def _mixes_names(words: list[Word], wanted: list[str]) -> bool:
    """Anna Roth and Peter Vogel do not make an Anna Vogel."""
    names = {word.name for word in words if word.name}
    parted = [name for name in names if not set(pieces(name.words[-1].text)) <= set(wanted)]
    return len(names) > 1 and bool(parted)


@lru_cache(maxsize=512)
def index_of(sentence: Sentence) -> Index:
    return Index(sentence)


def around(analysis: Analysis, sentence: Sentence) -> list[Sentence]:
    """The other sentences of its passage: the earlier ones, nearest first, then the later ones."""
    others = []
    for step in (-1, 1):
        at = sentence.index + step
        while 0 <= at < len(analysis.sentences):
            if analysis.sentences[at].passage is not sentence.passage:
                break
            others.append(analysis.sentences[at])
            at += step
    return others


def head_of(words: list[Word]) -> Word:
    """The word nearest the root."""
    return min(words, key=lambda word: (word.pos == "PUNCT", sum(1 for _ in word.ancestors())))


def passed_over(verb: Word, kept: Collection[Word], deps: Collection[str]) -> Word | None:
    """A name that the source gives as this verb's subject or object, and a claim does not have."""
    for word in filter(None, (cues.subject_of(verb), verb.child("obj"))):
        if word.dep in deps and word.name and set(word.subtree()).isdisjoint(kept):
            return word
    return None


def distance(first: Word, second: Word) -> int:
    """The number of steps between two words of one tree."""
    return len(first.path_to(second))
