"""spaCy's pipelines, behind the `Parser` protocol."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy

from kgbuild.core.errors import EngineError
from kgbuild.models.hub import first_line
from kgbuild.parsing import convert, repairs
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.parsing.repairs import retry
from kgbuild.parsing.repairs.conjugation import Conjugation
from kgbuild.parsing.repairs.faults import count_faults
from kgbuild.parsing.spacy import brackets, speed
from kgbuild.parsing.spacy.boundaries import CANNOT, MUST, sentence_starts
from kgbuild.parsing.spacy.casing import Truecaser
from kgbuild.parsing.spacy.tokens import Token, mended
from kgbuild.parsing.spacy.trees import TreeReader
from kgbuild.syntax.tree import Tree, spell


class SpacyParser:
    def __init__(self, lang: str, name: str, folder: Path) -> None:
        self.lang = lang
        self.name = name
        self.nlp = _load(name, folder)
        self._forms = forms_of(lang)
        self._reader = TreeReader(lang, self.nlp.vocab.strings)
        self._conjugation = Conjugation(lang, self._knows)
        self._repairs = repairs.for_small_parser(lang, self._conjugation)
        self._function_words = self.nlp.Defaults.stop_words
        dictionary = speed.dictionary(self.nlp)
        self._truecaser = Truecaser(lang, self._function_words, dictionary, self._conjugation)

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        tokenized = [self._tokenize(text) for text in texts]
        self._truecaser.restore(tokenized, self._as_sentences)
        cut = [brackets.set_aside(tokens, self._forms) for tokens in tokenized]
        parses = self._passages([tokens for tokens, _ in cut])
        parts = self._fragments([p for _, found in cut for aside in found for p in aside.parts])
        for text, trees, (_, insertions) in zip(texts, parses, cut, strict=True):
            for aside in insertions:
                brackets.put_back(trees, aside, list(islice(parts, len(aside.parts))), text)
            for tree in trees:
                _respell(tree, text)
        return parses

    def _tokenize(self, text: str) -> list[Token]:
        doc, strings = self.nlp.make_doc(text), self.nlp.vocab.strings
        keys, starts, norms = (doc.to_array(name).tolist() for name in ("ORTH", "IDX", "NORM"))
        return mended([strings[key] for key in keys], starts, norms, self._forms)

    def _passages(self, texts: list[list[Token]]) -> list[list[Tree]]:
        docs = speed.pipe(self.nlp, (self._doc(tokens) for tokens in texts))
        parses = [self._reader.sentences(*pair) for pair in zip(docs, texts, strict=True)]
        for trees in parses:
            for tree in trees:
                convert.from_spacy(tree, self._repairs)
        self._retry(parses)
        return parses

    def _fragments(self, texts: list[list[Token]]) -> Iterator[Tree]:
        for doc, tokens in zip(self._as_sentences(texts), texts, strict=True):
            tree = self._reader.whole(doc, tokens)
            convert.from_spacy(tree, self._repairs)
            yield tree

    def _retry(self, parses: list[list[Tree]]) -> None:
        """Replace each impossible parse by the best of its disguises', if that is better."""
        jobs = [
            (trees, place, tree, slots)
            for trees in parses
            for place, tree in enumerate(trees)
            for slots in retry.disguises(tree, self._conjugation)
        ]
        texts = [_tokens_of(slots) for *_, slots in jobs]
        docs = self._as_sentences(texts)
        for (trees, place, tree, slots), doc, tokens in zip(jobs, docs, texts, strict=True):
            parsed, *split_off = self._reader.sentences(doc, tokens)
            other = None if split_off else retry.unmask(tree, slots, parsed.words)
            if other is not None:
                convert.from_spacy(other, self._repairs)
                if count_faults(other) < count_faults(trees[place]):
                    trees[place] = other

    def _knows(self, word: str) -> bool:
        """A pipeline with no vectors has no list of words, so its verbs are left as they are."""
        return self.nlp.vocab.vectors.find(key=word) >= 0

    def _as_sentences(self, texts: Iterable[list[Token]]) -> Iterator[Any]:
        return speed.pipe(self.nlp, (self._doc(tokens, one_sentence=True) for tokens in texts))

    def _doc(self, tokens: list[Token], one_sentence: bool = False) -> Any:
        from spacy.tokens import Doc

        words = [token.shown for token in tokens]
        spaces = [
            token.end < after.start and after.text not in ",.;:"
            for token, after in pairwise(tokens)
        ]
        doc = Doc(self.nlp.vocab, words=words, spaces=[*spaces, False][: len(words)])
        if words:
            doc.from_array("NORM", numpy.array([token.norm for token in tokens], dtype="uint64"))
            starts = [MUST] + [CANNOT] * (len(words) - 1)
            if not one_sentence:
                starts = sentence_starts(words, self._function_words, self._forms.openers)
            doc.from_array("SENT_START", numpy.array(starts, dtype="int64").view("uint64"))
        return doc


def _tokens_of(slots: retry.Disguise) -> list[Token]:
    tokens, start = [], 0
    for slot in slots:
        tokens.append(Token(start, slot.text, slot.text))
        start += len(slot.text) + slot.words[-1].space
    return tokens


def _respell(tree: Tree, text: str) -> None:
    """Give the words back the capitals and the spaces that the text has."""
    recased = any(word.text != text[word.start : word.end] for word in tree.words)
    for word in tree.words:
        word.text = text[word.start : word.end]
        word.space = text[word.end : word.end + 1].isspace()
    for entity in tree.entities:
        entity.label = spell(entity.words)
        entity.trusted |= recased  # the text's capitals would only mislead a second look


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
