"""spaCy's pipelines, behind the `Parser` protocol."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy

from kgbuild.core.errors import EngineError
from kgbuild.models.hub import first_line
from kgbuild.parsing import convert, repairs
from kgbuild.parsing.repairs import retry
from kgbuild.parsing.repairs.conjugation import Conjugation
from kgbuild.parsing.repairs.faults import count_faults
from kgbuild.parsing.spacy import speed, tokens
from kgbuild.parsing.spacy.boundaries import CANNOT, MUST, sentence_starts
from kgbuild.syntax.entities import mark_found
from kgbuild.syntax.tree import Tree, Word

_COLUMNS = (
    "ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD", "IDX", "SPACY", "ENT_IOB", "ENT_TYPE",
)  # fmt: skip
_INSIDE, _BEGINS = 1, 3  # values of ENT_IOB


class SpacyParser:
    def __init__(self, lang: str, name: str, folder: Path) -> None:
        self.lang = lang
        self.name = name
        self.nlp = _load(name, folder)
        self._strings = self.nlp.vocab.strings
        self._labels: dict[int, str] = {}
        self._feats: dict[tuple[int, int], Mapping[str, str]] = {}
        self._conjugation = Conjugation(lang, self._knows)
        self._repairs = repairs.for_small_parser(lang, self._conjugation)

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        parses = self.raw(texts)
        for trees in parses:
            for tree in trees:
                convert.from_spacy(tree, self._repairs)
        self._retry(parses)
        return parses

    def raw(self, texts: Sequence[str]) -> list[list[Tree]]:
        """Each text's sentences, with the pipeline's own heads and labels."""
        return [self._trees(doc) for doc in speed.pipe(self.nlp, map(self._tokenize, texts))]

    def _retry(self, parses: list[list[Tree]]) -> None:
        """Replace each impossible parse by the best of its disguises', if that is better."""
        jobs = [
            (trees, place, tree, slots)
            for trees in parses
            for place, tree in enumerate(trees)
            for slots in retry.disguises(tree, self._conjugation)
        ]
        docs = speed.pipe(self.nlp, (self._one_sentence(slots) for *_, slots in jobs))
        for (trees, place, tree, slots), doc in zip(jobs, docs, strict=True):
            parsed, *split_off = self._trees(doc)
            other = None if split_off else retry.unmask(tree, slots, parsed.words)
            if other is not None:
                convert.from_spacy(other, self._repairs)
                if count_faults(other) < count_faults(trees[place]):
                    trees[place] = other

    def _knows(self, word: str) -> bool:
        """A pipeline with no vectors has no list of words, so its verbs are left as they are."""
        return self.nlp.vocab.vectors.find(key=word) >= 0

    def _one_sentence(self, slots: retry.Disguise) -> Any:
        from spacy.tokens import Doc

        words, spaces = [s.text for s in slots], [s.words[-1].space for s in slots]
        doc = Doc(self.nlp.vocab, words=words, spaces=spaces)
        _set_starts(doc, [MUST] + [CANNOT] * (len(words) - 1))
        return doc

    def _tokenize(self, text: str) -> Any:
        from spacy.tokens import Doc

        doc = self.nlp.make_doc(text)
        words = [self._strings[key] for key in doc.to_array("ORTH").tolist()]
        if tokens.need_mending(words, self.lang):
            kept = tokens.mended(words, doc.to_array("IDX").tolist(), self.lang)
            words = [token.shown for token in kept]
            ends = [token.start + len(token.text) for token in kept]
            spaces = [text[end : end + 1].isspace() for end in ends]
            doc = Doc(self.nlp.vocab, words=words, spaces=spaces)
            doc.user_data["tokens"] = kept
        if words:
            _set_starts(doc, sentence_starts(words, self.nlp.Defaults.stop_words))
        return doc

    def _trees(self, doc: Any) -> list[Tree]:
        rows = doc.to_array(_COLUMNS).view("int64").tolist()
        words = []
        for i, (orth, lemma, pos, tag, morph, dep, _, start, space, _, _) in enumerate(rows):
            text = self._text(orth)
            words.append(
                Word(
                    i,
                    text,
                    (self._text(lemma) or text).lower(),
                    self._label(pos),
                    self._features(tag, morph),
                    self._label(dep),
                    start,
                    start + len(text),
                    bool(space),
                )
            )
        for word, token in zip(words, doc.user_data.get("tokens", ()), strict=False):
            word.lemma = token.text.removesuffix(token.shown).lower() + word.lemma
            word.text, word.lower = token.text, token.text.lower()
            word.start, word.end = token.start, token.start + len(token.text)
        for word, row in zip(words, rows, strict=True):
            if row[6]:
                word.head = words[word.i + row[6]]
                word.head.children.append(word)
        return [self._tree(words[a:b], rows[a:b]) for a, b in _sentences(words)]

    def _tree(self, words: list[Word], rows: list[list[int]]) -> Tree:
        tree = Tree(words, self.lang)
        for i, word in enumerate(words):
            word.i = i
        roots = [word for word in words if word.head is None]
        for stray in roots[1:]:
            stray.attach(roots[0], "dep")
        for start, row in enumerate(rows):
            if row[9] == _BEGINS:
                end = start + 1
                while end < len(rows) and rows[end][9] == _INSIDE:
                    end += 1
                mark_found(tree, words[start:end], self._label(row[10]))
        return tree

    def _text(self, key: int) -> str:
        return self._strings[key & 0xFFFF_FFFF_FFFF_FFFF]

    def _label(self, key: int) -> str:
        if key not in self._labels:
            self._labels[key] = self._text(key)
        return self._labels[key]

    def _features(self, tag: int, morph: int) -> Mapping[str, str]:
        """Shared between words, so a converter replaces a word's features and never edits them."""
        if (tag, morph) not in self._feats:
            pairs = (pair.partition("=") for pair in self._text(morph).split("|"))
            feats = {name: value for name, _, value in pairs if value}
            self._feats[tag, morph] = {**feats, "Tag": self._label(tag)}
        return self._feats[tag, morph]


def _set_starts(doc: Any, starts: list[int]) -> None:
    doc.from_array("SENT_START", numpy.array(starts, dtype="int64").view("uint64"))


def _sentences(words: list[Word]) -> list[tuple[int, int]]:
    """The stretches that no arc leaves."""
    reach = list(range(len(words)))
    for word in words:
        if word.head is not None:
            first, last = sorted((word.i, word.head.i))
            reach[first] = max(reach[first], last)
    spans = []
    start = furthest = 0
    for i, last in enumerate(reach):
        furthest = max(furthest, last)
        if furthest == i:
            spans.append((start, i + 1))
            start = i + 1
    return spans


@cache
def _load(name: str, folder: Path) -> Any:
    try:
        nlp = speed.load(folder)
    except Exception as error:  # a damaged file fails in whichever library reads it
        raise EngineError(
            f"the parser {name} in {folder} cannot be loaded: {first_line(error)}. "
            "If it is damaged, delete that folder or reinstall its package."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise EngineError(f"the pipeline {name} has no dependency parser")
    return nlp
