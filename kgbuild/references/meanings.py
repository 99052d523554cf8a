"""Finds which of the names before a defined term the term refers to."""

from collections.abc import Mapping

from kgbuild.lang.names import name_words
from kgbuild.references.acronyms import abbreviates, is_acronym
from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.references.referents import Name, key_of
from kgbuild.syntax.tree import Entity, Word, spell

QUOTES = frozenset("\"“”«»„‘’'") | {"``", "''"}


def is_role(term: list[Word], lexicon: Lexicon) -> bool:
    """`Buyer`, `Construction Manager`, `Sellers`, `we`."""
    last, lists = term[-1].lower, lexicon.terms
    if last in lexicon.voice.plural:
        return term[-1].text != "US"
    forms = (last, last.removesuffix("s"), last.replace("ies", "y"))
    return any(form in lists.roles or form in lists.litigants for form in forms)


class Meanings:
    """Reads a document's definitions in order, since one may build on another."""

    def __init__(self, names: Mapping[Entity | None, Name], lexicon: Lexicon) -> None:
        self.names = names
        self.lexicon = lexicon
        self.lists = lexicon.terms
        self.legal_forms = name_words().lists.legal_forms
        self.collective = lexicon.voice.plural | self.lists.collective
        self.earlier: dict[str, list[Name]] = {}

    def of(self, term: list[Word], before: list[Word], inside: list[Word]) -> list[Name]:
        """`inside` are the words of the term's bracket, and `before` those up to the bracket."""
        lead = inside[: inside.index(term[0])] if term[0] in inside else []
        last, role = term[-1].lower, is_role(term, self.lexicon)
        if role and last.endswith("s") and last not in self.lexicon.voice.plural:
            names = self._members(before, lead)
        elif any(word.lower in self.lists.each for word in lead[-5:]):
            names = []
        elif role or last not in self.lists.things:
            near = _since_last_definition(before)
            whole = role and any(word.lower in self.collective for word in inside)
            names = self._one(term, self._up_to_units(near) if whole else near, lead, role=role)
        else:
            names = []
        self.earlier[spell(term)] = names
        return names

    def _up_to_units(self, near: list[Word]) -> list[Word]:
        """`Orlin AS, through its subsidiary Basko AS ("we")` speaks of Orlin."""
        for at, word in enumerate(near):
            owned = word.lower == "its" and any(
                w.lower in self.lists.group for w in near[at : at + 6]
            )
            if owned and (names := self._names_in(near[:at])):
                parent = self._party(near[:at]) or names[-1]
                return [w for w in near[:at] if w.entity is parent.entity]
        return near

    def _one(
        self, term: list[Word], near: list[Word], lead: list[Word], *, role: bool
    ) -> list[Name]:
        parts, party = set(key_of(term)), self._party(near)
        spelled = [name for name in self._names_in(near) if parts <= set(key_of(name.words))]
        if spelled and party not in spelled and (not role or len(parts) > 1):
            return spelled[-1:]
        if party is None:  # its name may have been taken for a place's
            names = self._names_in(near[-1:]) if role and lead else []
            return [name for name in names if not name.entity.trusted]
        return [party] if role or party in spelled or self._is_coined(term, party, lead) else []

    def _is_coined(self, term: list[Word], party: Name, lead: list[Word]) -> bool:
        """`("NoJo")` after a firm, but not `(the "Site")`, nor a film after its director."""
        key = key_of(party.words)
        if len(term) == 1 and is_acronym(term[0].text):
            return any(part[0] == term[0].lower[0] for part in key)
        if any(word.lower in self.lexicon.lists.articles for word in lead[-2:]):
            return False
        related = not set(key_of(term)).isdisjoint(key) or abbreviates(spell(term), party.words)
        return related or key[-1] in self.legal_forms

    def _names_in(self, words: list[Word]) -> list[Name]:
        found = dict.fromkeys(self.names.get(word.entity) for word in _outside_brackets(words))
        return [name for name in found if name is not None and not self._is_stray(name)]

    def _is_stray(self, name: Name) -> bool:
        """A lone `Ltd.`, or the last word of `Orlin AS and Subsidiaries`."""
        return all(bare(w) in self.legal_forms or w.lower in self.lists.group for w in name.words)

    def _is_place(self, name: Name) -> bool:
        placed = name.entity.type == "PLACE" or name.entity.label.lower() in places()
        return placed and bare(name.words[-1]) not in self.legal_forms

    def _party(self, near: list[Word]) -> Name | None:
        """In `Orlin AS, a unit of Basko in Oslo`, the name that the rest describes."""
        words = _outside_brackets(near)
        positions = {word: at for at, word in enumerate(words)}
        last = None
        for name in reversed(self._names_in(words)):
            start, end = (positions.get(name.entity.words[at]) for at in (0, -1))
            if start is None or end is None or self._is_place(name):
                continue
            after = [word for word in words[end + 1 :] if word.text != "."]
            if len(after) > 1 and after[0].text == "," and self._describes(after[1]):
                return name
            if last is None and self._ends_party(after):
                last = name
            if last is not None and start and self._opens_party(words[start - 1]):
                break
        return last

    def _describes(self, word: Word) -> bool:
        return word.lower in self.lexicon.lists.indefinite or word.lower in self.lists.describing

    def _ends_party(self, after: list[Word]) -> bool:
        """Nothing follows the name but an address, or `and its subsidiaries`."""
        after = [word for word in after if word.pos != "PUNCT" and not self._is_form(word)]
        if all(word.lower in self.lists.joining for word in after):
            return True
        if after[0].lower in self.lists.joining:
            return any(word.lower in self.lists.group for word in after)
        finite = any(word.feats.get("VerbForm") == "Fin" for word in after[2:])
        return after[0].lower in self.lists.addressing and not finite

    def _is_form(self, word: Word) -> bool:
        return bare(word) in self.legal_forms and not word.text.islower()

    def _opens_party(self, word: Word) -> bool:
        return word.pos in ("CCONJ", "VERB") or word.text == ";" or word.lower in self.lists.opening

    def _members(self, before: list[Word], lead: list[Word]) -> list[Name]:
        """`Ann Lee and Bo Dahl (together, the "Sellers")`, or `(with Ann Lee, the "Sellers")`."""
        members: list[Name] = []
        for item in reversed(_list_items(_outside_brackets(before), self.lexicon)):
            names = [name for name in self._names_in(item) if not self._is_place(name)]
            party = self._party(item)
            if not names or (party is not names[0] and item[-1].entity is not names[-1].entity):
                break
            members.insert(0, party or names[-1])
            if item[0].entity is not members[0].entity:
                break
        if joined := next((lead[at:] for at, w in enumerate(lead) if w.lower == "with"), None):
            terms = (word.entity.label if word.entity else word.text for word in joined)
            others = [name for term in terms for name in self.earlier.get(term, ())]
            members = [*(others or self._names_in(joined)), *members[-1:]]
        members = list({key_of(name.words): name for name in members}.values())
        return members if len(members) > 1 else []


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
        closes = words[at].text == ")" and words[at - 1].text in QUOTES
        opens = words[at + 1].i == 0 and words[at + 1].text.istitle()
        if closes or (opens and words[at].text == "."):
            return words[at + 1 :]
    return words


def _list_items(words: list[Word], lexicon: Lexicon) -> list[list[Word]]:
    """The words, cut at each `and` and at each comma that a person or a firm follows."""
    items: list[list[Word]] = [[]]
    for word, following in zip(words, [*words[1:], None], strict=True):
        name = following.name if following else None
        opens = name is not None and name.words[0] is following and name.type != "PLACE"
        if word.name is None and (word.lower in lexicon.lists.conjunctions or word.text in ",;"):
            if opens:
                items.append([])
            if opens or (following and following.lower in lexicon.lists.conjunctions):
                continue
        items[-1].append(word)
    return [item for item in items if item]
