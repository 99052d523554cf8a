"""The pairs that a unit may relate: two of its entities, or two arguments of an open claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.claims.types import Argument, Claim, Unit
from kgbuild.core.records import UNNAMED_TYPES, VALUE_TYPES
from kgbuild.extractors.mapper.links import Layout, Link, descriptors, link
from kgbuild.syntax.phrase import Phrase
from kgbuild.syntax.tree import Word, spell

# A list of a thousand names would otherwise be half a million pairs.
_MOST_NEIGHBOURS = 12


@dataclass(frozen=True, slots=True)
class End:
    """`role` is set where the caller asks about this entity. `described` is "river Wye"."""

    argument: Argument
    phrase: Phrase
    described: str
    role: str = ""
    antecedent: Word | None = None


@dataclass(frozen=True, slots=True)
class Pair:
    """`claim` is the open claim that has both ends. `topics` are the source's nouns and verbs."""

    ends: tuple[End, End]
    link: Link
    claim: Claim | None
    topics: tuple[str, ...]
    lang: str

    @property
    def key(self) -> str | None:
        """The open claim's relation in words, where the ends are its subject and its object."""
        target = self.claim and self.claim.object
        if self.claim and target and any(end.phrase.word is target.word for end in self.ends):
            return self.claim.relation.replace("_", " ")
        return None

    @property
    def directions(self) -> list[int]:
        """Which of the ends may be the subject."""
        return [
            n
            for n, end in enumerate(self.ends)
            if end.role == "subject"
            or (end.role != "object" and end.argument.type not in VALUE_TYPES)
        ]


def pairs_in(unit: Unit, claims: Sequence[Claim]) -> list[Pair]:
    if unit.tree is None:
        return []
    layout = Layout(unit.tree)
    ends = _ends(layout, claims)
    if any(entity.role for sentence in unit.sentences for entity in sentence.tree.entities):
        ends = [end for end in ends if end.role]
    words = [word for sentence in unit.sentences for word in sentence.tree.words]
    topics = tuple(w.lower for w in words if w.pos in ("NOUN", "VERB") and w.entity is None)
    pairs = []
    for first, second in _near(ends):
        claim = _claim_with(claims, first, second)
        if first.argument.label != second.argument.label and (claim or _both_known(first, second)):
            joint = link(layout, first.phrase, second.phrase)
            pairs.append(Pair((first, second), joint, claim, topics, unit.analysis.lang))
    return [pair for pair in pairs if pair.directions]


def _near(ends: Sequence[End]) -> Iterator[tuple[End, End]]:
    """The first end, which is mostly the subject, is paired with all."""
    for n, first in enumerate(ends):
        for second in ends[n + 1 : n + 1 + _MOST_NEIGHBOURS if n else None]:
            yield first, second


def _both_known(*ends: End) -> bool:
    """Outside one claim, only names, dates and numbers are paired."""
    return all(end.role or end.argument.type not in UNNAMED_TYPES - VALUE_TYPES for end in ends)


def _claim_with(claims: Sequence[Claim], *ends: End) -> Claim | None:
    """The claim with one end as its subject and the other as its object, or else a qualifier."""
    words = {end.phrase.word for end in ends}
    fitting = [
        claim
        for claim in claims
        if claim.subject.word in words and words <= {a.word for a in claim.arguments}
    ]
    return min(fitting, key=lambda c: not (c.object and c.object.word in words), default=None)


def _ends(layout: Layout, claims: Sequence[Claim]) -> list[End]:
    claimed = {a.word: a for claim in claims for a in claim.arguments if a.type != "CLAUSE"}
    ends: dict[Word, End] = {}
    for leaf in layout.leaves:
        word = leaf.word
        argument, role, antecedent = _meaning(word)
        given = claimed.get(word)
        if given and (argument is None or given.label == argument.label):
            # "her brother Tom" is labelled Tom, and is paired under his own name.
            stands_for_a_name = argument is None and given.type not in UNNAMED_TYPES
            argument = None if stands_for_a_name or word.pos in ("ADV", "VERB") else given
        if argument is not None:
            described = " ".join([*descriptors(word), argument.label])
            ends.setdefault(word, End(argument, leaf, described, role, antecedent))
    return list(ends.values())


def _meaning(word: Word) -> tuple[Argument | None, str, Word | None]:
    """What a word names or refers to, the role asked of that, and the mention that it rests on."""
    entity, reference = word.entity, word.reference
    if reference is not None and reference.antecedent is not None and not (entity and entity.role):
        meant = reference.antecedent.entity
        argument = Argument(reference.label, reference.type, word.text, word=word)
        return argument, meant.role if meant else "", reference.antecedent
    if entity is not None and entity.head is word:
        argument = Argument(entity.label, entity.type, spell(entity.words), word=word)
        return argument, entity.role, entity.antecedent
    return None, "", None
