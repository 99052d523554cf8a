"""Finding where a document defines its terms: `Orlin Group plc (the "Buyer")`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from kgbuild.lang.names import name_words
from kgbuild.references.acronyms import is_acronym
from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.references.referents import Name, key_of
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Word, spell

LONGEST_TERM, LONGEST_BRACKET, REACH = 6, 70, 70  # words
_QUOTES = frozenset("\"“”«»„‘’'") | {"``", "''"}
_OPENERS = frozenset("\"“«„‘'") | {"``"}
_MEANS = ("mean", "refer")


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
        self.found: dict[str, Definition] = {}

    def find(self, sentences: Sequence[Sentence]) -> Iterator[Definition]:
        """A passage is read as a whole, since the parser may end a sentence at `Inc. (`."""
        for _, group in groupby(sentences, key=lambda sentence: id(sentence.passage)):
            some = list(group)
            if any(mark in some[0].passage.text for mark in '("“«„'):
                homes = {sentence.tree: sentence.index for sentence in some}
                words = [word for sentence in some for word in sentence.tree.words]
                for term, names in self._in_passage(words):
                    definition = Definition(term, homes[term[0].tree], names)
                    self.found[definition.term] = definition
                    yield definition

    def is_role(self, term: list[Word]) -> bool:
        """`Buyer`, `Construction Manager`, `Sellers`, `we`."""
        last, lexicon = term[-1].lower, self.lexicon
        if last in lexicon.voice.plural:
            return term[-1].text != "US"
        forms = {last, last.removesuffix("s"), last.replace("ies", "y")}
        return not forms.isdisjoint(lexicon.terms.roles) or bool(forms & lexicon.terms.litigants)

    def _in_passage(self, words: list[Word]) -> Iterator[tuple[list[Word], list[Name]]]:
        done = 0
        for at, word in enumerate(words):
            if at < done:
                continue
            if word.text == "(":
                inside = _bracketed(words[at + 1 : at + LONGEST_BRACKET])
                before, done = words[max(0, at - REACH) : at], at + len(inside) + 1
                for term in self._quoted(inside) or self._unquoted(inside, before):
                    yield term, self._meant(term, before, inside)
            elif word.lower in self.lexicon.terms.naming:
                inside = list(takewhile(_continues, words[at : at + 2 * LONGEST_TERM]))
                before, done = words[max(0, at - REACH) : at], at + len(inside)
                for term in self._quoted(inside)[:1]:
                    yield term, self._meant(term, before, [])
            elif word.lemma in _MEANS and (name := self._explained(words[at + 1 : at + 8])):
                terms = self._quoted(word.tree.words[: word.i])
                if any(map(self.is_role, terms)):
                    yield from ((term, [name]) for term in terms)

    def _explained(self, after: list[Word]) -> Name | None:
        """The name in `"we" and "us" refer to Orlin AS`."""
        word = next((w for w in after if w.pos not in ("ADP", "ADV", "DET", "PUNCT", "PART")), None)
        return self.names.get(word.entity) if word else None

    def _quoted(self, words: list[Word]) -> list[list[Word]]:
        terms, start = [], None
        for at, word in enumerate(words):
            if word.text not in _QUOTES:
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
        introduced = len(term) < len(inside) and self.is_role(term)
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
        return (capitals and any(map(str.isalpha, words[0].text))) or self.is_role(words)

    def _meant(self, term: list[Word], before: list[Word], inside: list[Word]) -> list[Name]:
        parts, role = set(key_of(term)), self.is_role(term)
        near = _since_last_definition(before)
        lead = inside[: inside.index(term[0])] if term[0] in inside else []
        if role and term[-1].lower.endswith("s") and term[-1].lower != "us":
            return self._members(before, lead)
        each = any(word.lower in ("each", "individually", "separately") for word in lead[-5:])
        if each or (term[-1].lower in self.lexicon.terms.things and not role):
            return []
        names = self._names_in(near)
        spelled = [name for name in names if parts <= set(key_of(name.words))]
        party = self._party(near)
        if spelled and party not in spelled and (not role or len(parts) > 1):
            return spelled[-1:]
        if party is None:
            return self._names_in(near[-1:]) if role and lead else []
        # `the plant of Orlin AS (the "Site")` is no name for Orlin.
        article = any(w.lower in self.lexicon.lists.articles for w in lead[-2:])
        coined = not article and not any(
            word.pos == "NOUN" and word.text.islower() for word in near[-1:]
        )
        if is_acronym(spell(term)) and len(term) == 1:
            coined = term[0].lower[0] in (part[0] for part in key_of(party.words))
        return [party] if role or party in spelled or coined else []

    def _names_in(self, words: list[Word]) -> list[Name]:
        found = dict.fromkeys(self.names.get(word.entity) for word in _outside_brackets(words))
        return [name for name in found if name is not None and not self._is_bare(name)]

    def _is_bare(self, name: Name) -> bool:
        """A stray `Ltd.`, or the last word of `Orlin AS and Subsidiaries`."""
        legal = name_words().lists.legal_forms.issuperset(key_of(name.words))
        plural = name.words[0].lower.endswith("s") and self.is_role(name.words[:1])
        return legal or (len(name.words) == 1 and plural)

    def _party(self, near: list[Word]) -> Name | None:
        """In `Orlin AS, a unit of Basko in Oslo`, the name that the rest describes."""
        words = _outside_brackets(near)
        last = None
        for name in reversed(self._names_in(words)):
            if name.entity.words[0] not in words or name.entity.words[-1] not in words:
                continue
            start, end = words.index(name.entity.words[0]), words.index(name.entity.words[-1])
            after = [word for word in words[end + 1 :] if word.text != "."]
            if _is_place(name):
                continue
            if len(after) > 1 and after[0].text == "," and self._describes(after[1]):
                return name
            if last is None and self._ends_party(after):
                last = name
            if last is not None and start and self._opens_party(words[start - 1]):
                break
        return last

    def _describes(self, word: Word) -> bool:
        return word.lower in self.lexicon.lists.indefinite or word.lower in ("as", "whose")

    def _ends_party(self, after: list[Word]) -> bool:
        """Nothing follows the name but an address, or `and its subsidiaries`."""
        legal = name_words().lists.legal_forms
        after = [word for word in after if bare(word) not in legal or word.text.islower()]
        if all(word.pos == "PUNCT" or word.lower in ("collectively", "and") for word in after):
            return True
        opening = after[after[0].text == ","].lower
        if opening in ("and", "together", "including"):
            return any(word.lower.startswith(("subsidiar", "affiliate")) for word in after)
        placed = opening in ("of", "with", "having", "residing", "located", "based")
        return placed and not any(word.feats.get("VerbForm") == "Fin" for word in after[2:])

    def _opens_party(self, word: Word) -> bool:
        return word.pos in ("CCONJ", "VERB") or word.lower in (";", "between", "among", "with")

    def _members(self, before: list[Word], inside: list[Word]) -> list[Name]:
        """`Ann Lee and Bo Dahl (together, the "Sellers")`, or `(with Ann Lee, the "Sellers")`."""
        members = []
        for part in reversed(_list_items(_outside_brackets(before), self.lexicon)):
            names = [name for name in self._names_in(part) if not _is_place(name)]
            described = names and len(part) > 1 and self._party(part) is names[0]
            if not described and not (names and part[-1].entity is names[-1].entity):
                break
            members.append(self._party(part) or names[-1])
            if part[0].entity is not members[-1].entity:
                break
        members.reverse()
        if any(word.lower == "with" for word in inside):
            named = [self.found.get(w.entity.label if w.entity else w.text) for w in inside]
            others = [name for earlier in named if earlier for name in earlier.names]
            members = [*(others or self._names_in(inside)), *members[-1:]]
        members = list({key_of(name.words): name for name in members}.values())
        return members if len(members) > 1 else []


def _is_place(name: Name) -> bool:
    firm = bare(name.words[-1]) in name_words().lists.legal_forms
    return not firm and (name.entity.type == "PLACE" or spell(name.words).lower() in places())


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


def _outside_brackets(words: list[Word]) -> list[Word]:
    kept, depth = [], 0
    for word in words:
        depth += word.text == "("
        if depth == 0 or (word.name is not None and word.name.words[0] in kept):
            kept.append(word)
        depth = max(0, depth - (word.text == ")"))
    return kept


def _since_last_definition(words: list[Word]) -> list[Word]:
    """The words since the sentence began or another party got its term."""
    for at in range(len(words) - 2, 0, -1):
        closes = words[at].text == ")" and words[at - 1].text in _QUOTES
        if closes or (
            words[at].text == "." and words[at + 1].i == 0 and words[at + 1].text.istitle()
        ):
            return words[at + 1 :]
    return words


def _list_items(words: list[Word], lexicon: Lexicon) -> list[list[Word]]:
    """The words, cut at each `and` and at each comma that a person or a firm follows."""
    items: list[list[Word]] = [[]]
    for word, following in zip(words, [*words[1:], None], strict=True):
        name = following and following.name
        opens = name is not None and name.words[0] is following and name.type != "PLACE"
        if word.name is None and (word.lower in lexicon.lists.conjunctions or word.text in ",;"):
            if opens:
                items.append([])
            if opens or (following and following.lower in lexicon.lists.conjunctions):
                continue
        items[-1].append(word)
    return [item for item in items if item]
