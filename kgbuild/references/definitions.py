"""Finding where a document defines its terms: `Orlin Group plc (the "Buyer")`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.meanings import QUOTES, Meanings, is_role
from kgbuild.references.referents import Name, key_of
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Word, spell

LONGEST_TERM, LONGEST_BRACKET, REACH = 6, 70, 70  # words
_OPENERS = frozenset("\"“«„‘'") | {"``"}


@dataclass(slots=True, eq=False)
class Definition:
    """With no `names`, the term is for a thing, or for a party that was not found."""

    words: list[Word]
    sentence: int
    names: list[Name] = field(default_factory=list)

    @property
    def term(self) -> str:
        return spell(self.words)


class DefinitionFinder:
    def __init__(self, names: Sequence[Name], lexicon: Lexicon) -> None:
        self.names: Mapping[Entity | None, Name] = {name.entity: name for name in names}
        self.lexicon = lexicon
        self.meanings = Meanings(self.names, lexicon)

    def find(self, sentences: Sequence[Sentence]) -> Iterator[Definition]:
        """A passage is read as a whole, since the parser may end a sentence at `Inc. (`."""
        for _, group in groupby(sentences, key=lambda sentence: id(sentence.passage)):
            some = list(group)
            if any(mark in some[0].passage.text for mark in '("“«„'):
                homes = {sentence.tree: sentence.index for sentence in some}
                words = [word for sentence in some for word in sentence.tree.words]
                for term, names in self._in_passage(words):
                    yield Definition(term, homes[term[0].tree], names)

    def _in_passage(self, words: list[Word]) -> Iterator[tuple[list[Word], list[Name]]]:
        done, lists = 0, self.lexicon.terms
        for at, word in enumerate(words):
            if at < done:
                continue
            if word.text == "(":
                inside = _bracketed(words[at + 1 : at + LONGEST_BRACKET])
                before, done = words[max(0, at - REACH) : at], at + len(inside) + 1
                for term in self._quoted(inside) or self._unquoted(inside, before):
                    yield term, self.meanings.of(term, before, inside)
            elif word.lower in lists.naming:
                inside = list(takewhile(_continues, words[at : at + 2 * LONGEST_TERM]))
                before, done = words[max(0, at - REACH) : at], at + len(inside)
                for term in self._quoted(inside)[:1]:
                    yield term, self.meanings.of(term, before, [])
            elif word.lemma in lists.meaning and (name := self._explained(words[at + 1 : at + 8])):
                terms = self._quoted(word.tree.words[: word.i])
                if any(is_role(term, self.lexicon) for term in terms):
                    yield from ((term, [name]) for term in terms)

    def _explained(self, after: list[Word]) -> Name | None:
        """The name in `"we" and "us" refer to Orlin AS`."""
        word = next((w for w in after if w.pos not in ("ADP", "ADV", "DET", "PUNCT", "PART")), None)
        return self.names.get(word.entity) if word else None

    def _quoted(self, words: list[Word]) -> list[list[Word]]:
        terms, start = [], None
        for at, word in enumerate(words):
            if word.text not in QUOTES:
                continue
            if start is not None:
                terms.append(self._trimmed(words[start:at]))
                start = None
            elif word.text in _OPENERS and (word.text != "'" or not word.space):
                start = at + 1
        return [term for term in terms if self._may_be_term(term)]

    def _unquoted(self, inside: list[Word], before: list[Word]) -> list[list[Word]]:
        """`(the Company)`, and `Orlin Group plc (Orlin)`."""
        term = self._trimmed(inside)
        if not self._may_be_term(term) or not before or before[-1].name is None:
            return []
        introduced = len(term) < len(inside) and is_role(term, self.lexicon)
        short = set(key_of(term)) < set(key_of(before[-1].name.words))
        return [term] if introduced or (short and term[0].lower not in places()) else []

    def _trimmed(self, words: list[Word]) -> list[Word]:
        while words and words[-1].text in ",.;":
            words = words[:-1]
        return words[1:] if words and words[0].lower in self.lexicon.lists.articles else words

    def _may_be_term(self, words: list[Word]) -> bool:
        if not 0 < len(words) <= LONGEST_TERM or words[0].tree is not words[-1].tree:
            return False
        capitals = not words[0].text.islower() and not words[-1].text.islower()
        return (capitals and any(map(str.isalpha, words[0].text))) or is_role(words, self.lexicon)


def _continues(word: Word) -> bool:
    return word.text not in ";()" and word.pos != "CCONJ"


def _bracketed(words: list[Word]) -> list[Word]:
    """The words up to the bracket that closes an open one; none if it stays open."""
    depth = 1
    for at, word in enumerate(words):
        depth += (word.text == "(") - (word.text == ")")
        if depth == 0:
            return words[:at]
    return []
