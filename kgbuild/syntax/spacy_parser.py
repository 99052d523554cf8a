"""spaCy's pipelines, behind the `Parser` protocol."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from kgbuild.errors import EngineError
from kgbuild.syntax import convert
from kgbuild.syntax.boundaries import sentence_starts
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

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        parses = self.raw(texts)
        for trees in parses:
            for tree in trees:
                convert.from_spacy(tree)
        return parses

    def raw(self, texts: Sequence[str]) -> list[list[Tree]]:
        """Each text's sentences, with the pipeline's own heads and labels."""
        return [self._trees(doc) for doc in self.nlp.pipe(map(self._tokenize, texts))]

    def _tokenize(self, text: str) -> Any:
        import numpy
        from spacy.tokens import Doc

        doc = self.nlp.make_doc(text)
        words = [self._strings[key] for key in doc.to_array("ORTH").tolist()]
        if any(word.isspace() for word in words):
            # Stray white space would become words of the tree. Offsets are mended in `_trees`.
            kept = [token for token in doc if not token.is_space]
            words = [token.text for token in kept]
            spaces = [text[t.idx + len(t) : t.idx + len(t) + 1].isspace() for t in kept]
            doc = Doc(self.nlp.vocab, words=words, spaces=spaces)
            doc.user_data["starts"] = [token.idx for token in kept]
        if words:
            starts = sentence_starts(words, self.nlp.Defaults.stop_words)
            doc.from_array("SENT_START", numpy.array(starts, dtype="int64").view("uint64"))
        return doc

    def _trees(self, doc: Any) -> list[Tree]:
        rows = doc.to_array(_COLUMNS).view("int64").tolist()
        starts = doc.user_data.get("starts")
        words = []
        for i, (orth, lemma, pos, tag, morph, dep, _, start, space, _, _) in enumerate(rows):
            text = self._text(orth)
            start = starts[i] if starts else start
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
    import spacy

    try:
        nlp = spacy.load(folder, exclude=["senter"])
    except Exception as error:  # a damaged file fails in whichever library reads it
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise EngineError(
            f"the parser {name} in {folder} cannot be loaded: {cause}. If it is damaged, delete "
            "that folder or reinstall its package."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise EngineError(f"the pipeline {name} has no dependency parser")
    return nlp
