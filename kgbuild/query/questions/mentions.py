"""Splits a question into words, and finds its language and the entities that it names."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.core.records import LANGUAGES, VALUE_TYPES
from kgbuild.core.spelling import words
from kgbuild.graph.model import Node
from kgbuild.graph.words import TITLES
from kgbuild.query.entity_search import Fit, Names
from kgbuild.query.questions.lexicon import Lexicon, lexicon

# Initials are one word: "S.A.", "U.S."
_TOKEN = re.compile(r"(?<![\w'’])(?:[^\W\d_]\.){2,}|[^\W_]+[+#]*|&")
_JOINED = re.compile(r"[\s\-'’]*")
_LONGEST_NAME = 14
_LONGEST_QUESTION = 80


class Token(NamedTuple):
    """A word, or a whole name. A name has `nodes`, and no `word`."""

    word: str
    text: str
    start: int = 0
    end: int = 0
    capital: bool = False  # though it does not open the question
    nodes: Sequence[Node] = ()


class Tokens(NamedTuple):
    """`unknown` has the names that hold one of the graph's but are longer."""

    tokens: list[Token]
    language: Lexicon
    unknown: list[str]


def tokenize(question: str, names: Names) -> Tokens:
    question = unicodedata.normalize("NFC", question)
    found = list(_TOKEN.finditer(question))[:_LONGEST_QUESTION]
    cased = any(match[0].islower() for match in found)
    tokens = []
    for match in found:
        text = match[0]
        opens = not match.start() or question[: match.start()].rstrip(' ¿"“«')[-1:] in "?!:"
        capital = cased and not opens and text != text.lower()
        tokens.append(Token("".join(words(text)), text, *match.span(), capital))
    language = max(map(lexicon, LANGUAGES), key=lambda own: _familiarity(tokens, own))
    finder = _Finder(question, tokens, language, names)
    return Tokens(finder.with_names(), language, finder.unknown)


def _familiarity(tokens: Sequence[Token], language: Lexicon) -> float:
    """How many of the words a language has. A word with a capital may be a name's."""
    text = [token.word for token in tokens]
    phrases = language.phrases(text)
    known = {n for phrase in phrases for n in phrase.places}
    known.update(n for n, word in enumerate(text) if word in language.function_words)
    asks = any(phrase.table == "asking" for phrase in phrases)
    return sum(0.4 if tokens[n].capital else 1 for n in known) + 0.6 * asks


class _Finder:
    def __init__(self, question: str, tokens: list[Token], language: Lexicon, names: Names) -> None:
        self._question, self._tokens = question, tokens
        self._language, self._names = language, names
        phrases = language.phrases([token.word for token in tokens])
        self._nouns = {n for phrase in phrases if phrase.table == "nouns" for n in phrase.places}
        self._verbs = {phrase.at for phrase in phrases if phrase.table in ("verbs", "states")}
        self._small = {n for n, token in enumerate(tokens) if token.word in language.function_words}
        self._known = self._small.union(*(phrase.places for phrase in phrases))
        self._spans: dict[int, tuple[int, Sequence[Node]]] = {}
        self._taken: set[int] = set()
        self.unknown: list[str] = []

    def with_names(self) -> list[Token]:
        """Capitalised names first; then names in small letters; then nouns such as "the mill"."""
        self._search(capitals=True, named=True)
        self._check_edges()
        missed = any(t.capital and n not in self._known for n, t in enumerate(self._tokens))
        if not self._spans and (not missed or self._language.capitalises_nouns):
            self._search(capitals=False, named=True)
        if not self._spans:
            self._search(capitals=False, named=False)
        tokens = []
        for n, token in enumerate(self._tokens):
            if n in self._spans:
                stop, nodes = self._spans[n]
                end = self._tokens[stop - 1].end
                tokens.append(Token("", self._text(n, stop), token.start, end, nodes=nodes))
            elif n not in self._taken:
                tokens.append(token)
        return tokens

    def _search(self, *, capitals: bool, named: bool) -> None:
        count = len(self._tokens)
        for size in range(min(count, _LONGEST_NAME), 0, -1):
            for span in (range(start, start + size) for start in range(count - size + 1)):
                worst = self._worst_fit(span, capitals, named)
                if worst is None or self._taken.intersection(span):
                    continue
                match = self._names.find(self._text(span.start, span.stop), worst)
                nodes = [n for n in match.nodes if n.type not in VALUE_TYPES] if match else []
                if nodes and nodes[0].named == named:
                    self._spans[span.start] = span.stop, nodes
                    self._taken.update(span)

    def _worst_fit(self, span: range, capitals: bool, named: bool) -> Fit | None:
        """How loosely these words may match a name, if they can be one at all."""
        tokens, edges = self._tokens, (span[0], span[-1])
        if any(n in self._small and not tokens[n].capital for n in edges):
            return None
        if (
            span[-1] in self._verbs
            and not tokens[span[-1]].capital
            and span[-1] - 1 in span
            and tokens[span[-2]].capital
        ):
            return None  # "Where is Orlin incorporated?"
        if all(tokens[n].word.isdigit() for n in span):
            return None
        if self._known.issuperset(span):
            if named:
                return self._plain_name_fit(span, last_resort=not capitals)
            return None if self._small.issuperset(span) or span[0] < 2 else Fit.EXACT
        if not capitals:
            return Fit.EXACT if self._known.issuperset(edges) else Fit.NEAR if named else Fit.PART
        if (
            len(span) == 1
            and span[0]
            and not tokens[span[0]].capital
            and len(tokens[span[0]].word) < 4
        ):
            return None  # the "co" of "co-founder" is not Colorado
        opening = {0} - self._known
        if all(tokens[n].capital or tokens[n].word.isdigit() or n in opening for n in edges):
            return Fit.NEAR
        return Fit.EXACT

    def _plain_name_fit(self, span: range, last_resort: bool) -> Fit | None:
        """ "First Capital" may be a firm and "Page" a person, but "the Board of Orlin" is a cue."""
        tokens = self._tokens
        if not (tokens[span[0]].capital and tokens[span[-1]].capital):
            return None
        if last_resort:
            return None if self._small.issuperset(span) else Fit.EXACT
        if len(span) == 1 and (self._language.capitalises_nouns or span[0] in self._small):
            return (
                Fit.EXACT
                if tokens[span[0]].text.isupper()
                and span[0] in self._small
                and len(tokens[span[0]].text) > 1
                else None
            )
        return None if self._nouns.issuperset(span) else Fit.EXACT if len(span) > 1 else Fit.PART

    def _check_edges(self) -> None:
        """ "Orlin Shipping" is not Orlin, and "Karl Varnholt" is not Ilse Varnholt."""
        for start, (stop, nodes) in self._spans.items():
            first, last = start, stop
            while self._extends(first - 1, first, nodes[0]):
                first -= 1
            while self._extends(last, last - 1, nodes[0]):
                last += 1
            if (first, last) != (start, stop):
                self.unknown.append(self._text(first, last))

    def _extends(self, place: int, edge: int, node: Node) -> bool:
        if not 0 < place < len(self._tokens) or place in self._taken or place in self._small:
            return False
        token, (left, right) = self._tokens[place], sorted((place, edge))
        gap = self._question[self._tokens[left].end : self._tokens[right].start]
        if not token.capital or not _JOINED.fullmatch(gap):
            return False
        if token.word in TITLES or len(token.word) == 1:
            return False
        if self._language.capitalises_nouns:
            return place not in self._known and (node.type == "PERSON" or place > edge)
        # "the Orlin CEO", but "Orlin Partners"
        return place not in self._nouns or (place > edge and token.text.endswith("s"))

    def _text(self, start: int, stop: int) -> str:
        return self._question[self._tokens[start].start : self._tokens[stop - 1].end]
