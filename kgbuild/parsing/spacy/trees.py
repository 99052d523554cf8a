"""Reads a spaCy `Doc` into trees that still have the pipeline's own heads and labels."""

from collections.abc import Mapping, Sequence
from typing import Any

from kgbuild.parsing.spacy.tokens import Token
from kgbuild.syntax.entities import mark_found
from kgbuild.syntax.tree import Tree, Word

_COLUMNS = ("LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE")
_HEAD, _IOB, _TYPE = 5, 6, 7
_INSIDE, _BEGINS = 1, 3  # values of ENT_IOB


class TreeReader:
    def __init__(self, lang: str, strings: Any) -> None:
        self.lang = lang
        self._strings = strings
        self._labels: dict[int, str] = {}
        self._feats: dict[tuple[int, int], Mapping[str, str]] = {}

    def sentences(self, doc: Any, tokens: Sequence[Token]) -> list[Tree]:
        words, rows = self._words(doc, tokens)
        return [self._tree(words[a:b], rows[a:b]) for a, b in _sentences(words)]

    def whole(self, doc: Any, tokens: Sequence[Token]) -> Tree:
        return self._tree(*self._words(doc, tokens))

    def _words(self, doc: Any, tokens: Sequence[Token]) -> tuple[list[Word], list[list[int]]]:
        rows = doc.to_array(_COLUMNS).view("int64").tolist()
        spaces = doc.to_array("SPACY").tolist()
        words = []
        for i, ((start, text, shown, _), row) in enumerate(zip(tokens, rows, strict=True)):
            lemma = self._text(row[0]) or shown
            if shown != text and text.endswith(shown):  # "co-founded"
                lemma = text.removesuffix(shown) + lemma
            pos, feats, dep = self._label(row[1]), self._features(*row[2:4]), self._label(row[4])
            if text[-1] == "." != shown[-1]:
                lemma, feats = shown, {**feats, "Expanded": "Yes"}
            end = start + len(text)
            words.append(Word(i, text, lemma.lower(), pos, feats, dep, start, end, bool(spaces[i])))
        for word, row in zip(words, rows, strict=True):
            if row[_HEAD]:
                word.head = words[word.i + row[_HEAD]]
                word.head.children.append(word)
        return words, rows

    def _tree(self, words: list[Word], rows: list[list[int]]) -> Tree:
        tree = Tree(words, self.lang)
        for i, word in enumerate(words):
            word.i = i
        roots = [word for word in words if word.head is None]
        for stray in roots[1:]:
            stray.attach(roots[0], "dep")
        for start, row in enumerate(rows):
            if row[_IOB] == _BEGINS:
                end = start + 1
                while end < len(rows) and rows[end][_IOB] == _INSIDE:
                    end += 1
                mark_found(tree, words[start:end], self._label(row[_TYPE]))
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
