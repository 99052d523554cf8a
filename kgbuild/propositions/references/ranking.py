"""A log-linear choice among an anaphor's candidates. `benchmarks/fit_references.py` fits it."""

import math
import tomllib
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from kgbuild.propositions.references.anaphors import Anaphor
from kgbuild.propositions.references.referents import (
    OBJECTS,
    SUBJECTS,
    Mention,
    clause_of,
    first_conjunct,
    subject_of,
)
from kgbuild.syntax.tree import Word

Features = dict[str, float]
Weights = Mapping[str, float]


@dataclass(slots=True, eq=False)
class Option:
    """One way to read an anaphor. With no mention, it means none of the candidates."""

    mention: Mention | None
    meaning: Hashable
    features: Features


@cache
def default_weights() -> Weights:
    return tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))


def choose(options: list[Option], weights: Weights) -> tuple[Option, float]:
    """The likeliest meaning's best option, and the probability of all its options together."""
    odds = [math.exp(sum(weights[k] * v for k, v in o.features.items())) for o in options]
    totals: dict[Hashable, float] = {}
    for option, value in zip(options, odds, strict=True):
        totals[option.meaning] = totals.get(option.meaning, 0.0) + value
    meaning = max(totals, key=totals.__getitem__)
    best = max((n for n, o in enumerate(options) if o.meaning == meaning), key=odds.__getitem__)
    return options[best], totals[meaning] / sum(odds)


def role_features(mention: Mention) -> Features:
    """How prominent a mention is in its own sentence."""
    if mention.role is not None:
        return mention.role
    word = mention.word
    place = first_conjunct(word)
    dropped = mention.kind == "anaphor" and word.dropped is not None
    features: Features = {}
    if place.dep in SUBJECTS or dropped:
        clause = word if dropped else place.head
        features["subject"] = 1.0
        if clause is not None and first_conjunct(clause).head is None:
            features["main_subject"] = 1.0
    elif place.dep in OBJECTS:
        features["object"] = 1.0
    elif place.dep == "nmod:poss":
        features["possessor"] = 1.0
    elif place.dep in ("compound", "amod"):
        features["modifier"] = 1.0
    if mention.kind != "list" and not dropped and _is_listed(word):
        features["in_list"] = 1.0
    if mention.kind == "anaphor":
        features["anaphor"] = 1.0
    elif word.name and len(word.name.words) == 1 and word.name.type == "PERSON":
        features["short_name"] = 1.0
    if _in_brackets(word):
        features["in_brackets"] = 1.0
    mention.role = features
    return features


def _is_listed(word: Word) -> bool:
    if word.dep == "conj":
        return word.head is not None and word.head.pos == word.pos
    return any(
        other.pos == word.pos and other.entity is not word.entity for other in word.kids("conj")
    )


def _in_brackets(word: Word) -> bool:
    for earlier in reversed(word.tree.words[max(0, word.i - 10) : word.i]):
        if earlier.text in ("(", ")"):
            return earlier.text == "("
    return False


class Standpoint:
    """The syntax round an anaphor: what it rules out, and what it favours."""

    def __init__(self, anaphor: Anaphor) -> None:
        self.anaphor = anaphor
        word, clause = anaphor.word, anaphor.clause
        self.above = set(word.ancestors())
        self.clause = clause
        self.is_subject = anaphor.role in ("subject", "dropped")
        self.subject = None if self.is_subject else subject_of(clause)
        self.outer_subjects = list(_outer_subjects(clause))
        self.owned = word.head if anaphor.role == "possessive" else None

    def features(self, mention: Mention) -> Features | None:
        """None where grammar rules the mention out."""
        anaphor, place = self.anaphor, first_conjunct(mention.word)
        features: Features = {}
        if self.is_subject and "subject" in role_features(mention):
            features["both_subjects"] = 1.0
        if mention.sentence != anaphor.sentence:
            return None if anaphor.role == "reflexive" else features
        if self._excludes(mention, place):
            return None
        features["same_sentence"] = 1.0
        if mention.word.i > anaphor.word.i and mention.word is not anaphor.word:
            if not self._looks_ahead(place):
                return None
            features["ahead"] = 1.0
        elif self.owned is not None and self.owned.dep in ("conj", "appos"):
            if first_conjunct(self.owned) is place:
                features["beside_owned"] = 1.0  # "Anna and her husband"
        if self.subject is not None and first_conjunct(self.subject) is place:
            features["clause_subject"] = 1.0
        elif place in self.outer_subjects:
            features["outer_subject"] = 1.0
        elif place.dep in OBJECTS and place.head in self.above:
            features["outer_object"] = 1.0
        return features

    def _excludes(self, mention: Mention, place: Word) -> bool:
        word, role = self.anaphor.word, self.anaphor.role
        is_subject = self.subject is not None and first_conjunct(self.subject) is place
        if role == "reflexive":
            return not is_subject
        if role == "possessive":
            # Nobody is "his brother" to himself.
            owned = self.owned
            named = mention.word.dep in ("appos", "flat") and mention.word.head is owned
            if owned is None or mention.word is owned or named:
                return True
            if owned.dep == "appos" and owned.head is mention.word:
                return True
            whole = mention.kind == "list" and mention.word in self.above
            return whole or (is_subject and owned is self.clause and not owned.child("case"))
        if role == "dropped":
            return clause_of(mention.word) is word or mention.word is word
        if mention.word in self.above and mention.word.dropped is None:
            return True
        # "Anna met her" is about two women.
        fellow = place.head is word.head and place.dep in (*SUBJECTS, *OBJECTS)
        if role == "other":
            return is_subject and word.head is self.clause and not _is_spatial(word)
        return fellow or (is_subject and word.head is self.clause) or place is first_conjunct(word)

    def _looks_ahead(self, place: Word) -> bool:
        """`After she left, Roth wrote` and `In his book, Roth says`."""
        if place.dep not in SUBJECTS or self.anaphor.role == "description":
            return False
        return place.head in self.above and self.anaphor.word.head is not place.head


def _is_spatial(pronoun: Word) -> bool:
    """`Roth took the map with her` may be about one woman."""
    case = pronoun.child("case")
    return case is not None and case.lower in ("with", "behind", "around", "before", "beside")


def _outer_subjects(clause: Word) -> Iterator[Word]:
    while clause.head is not None:
        clause = clause.head
        if subject := clause.child(*SUBJECTS) or (clause if clause.dropped else None):
            yield subject
