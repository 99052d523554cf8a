"""Binding constraints: the antecedents that an anaphor's syntax rules out or favours."""

from collections.abc import Iterator

from kgbuild.references.anaphors import Anaphor
from kgbuild.references.lexicon import lexicon
from kgbuild.references.ranking import Features
from kgbuild.references.referents import (
    OBJECTS,
    SUBJECTS,
    Mention,
    clause_of,
    first_conjunct,
    subject_of,
)
from kgbuild.syntax.tree import Word


class Standpoint:
    """Judges the mentions in the anaphor's own sentence."""

    def __init__(self, anaphor: Anaphor) -> None:
        self.word = anaphor.word
        self.role = anaphor.role
        self.clause = anaphor.clause
        self.above = set(self.word.ancestors())
        subject = None if self.role in ("subject", "dropped") else subject_of(self.clause)
        self.subject = subject and first_conjunct(subject)
        # In "Firefox grew, making it popular", the one who makes is not Firefox.
        self.is_result = self.clause.dep == "advcl" and self.clause.lower == "making"
        self.outer_subjects = list(_outer_subjects(self.clause))
        self.owned = self.word.head if self.role == "possessive" else None

    def is_another(self, mention: Mention) -> bool:
        """Whether grammar shows that the two differ, as in `Anna met her`."""
        word, place = self.word, first_conjunct(mention.word)
        if self.role == "possessive":
            return self._is_owned(mention, place)
        if self.role == "dropped":
            return place.dep in OBJECTS and place.head is word
        if self.role == "reflexive" or mention.kind == "list" or self.is_result:
            return False
        if place is self.subject and first_conjunct(word).head is self.clause:
            return not _is_spatial(word) and not self._is_adjunct_of_description()
        fellow = place.head is word.head and place.dep in (*SUBJECTS, *OBJECTS)
        return (fellow and not _is_spatial(word)) or place is first_conjunct(word)

    def _is_owned(self, mention: Mention, place: Word) -> bool:
        """Nobody is `his brother` to himself."""
        owned = self.owned
        if owned is None or mention.kind == "list":
            return False
        if mention.word is owned or (mention.word.dep != "conj" and mention.word.head is owned):
            return mention.word is owned or mention.word.dep in ("appos", "flat")
        if owned.head is mention.word and owned.dep in ("appos", "conj"):
            # "Its culture and its history" have one owner.
            owners = mention.word.kids("nmod:poss")
            return owned.dep == "appos" or any(owner.lower == self.word.lower for owner in owners)
        return place is self.subject and owned is self.clause and not owned.child("case")

    def _is_adjunct_of_description(self) -> bool:
        """`Orlin is known for the company's ships` is clumsy, and no more."""
        return self.role == "description" and self.word.dep == "nmod:poss"

    def features(self, mention: Mention) -> Features | None:
        """None where this mention cannot be the antecedent, though another of the thing may."""
        word, place = mention.word, first_conjunct(mention.word)
        if self.role == "reflexive":
            return {"clause_subject": 1.0} if place is self.subject else None
        if word is self.word or (word in self.above and not self._may_hold(mention)):
            return None
        if self.role == "dropped" and clause_of(word) is self.word:
            return None
        features = {"same_sentence": 1.0}
        if word.i > self.word.i:
            if not self._looks_ahead(place):
                return None
            features["ahead"] = 1.0
        elif self._is_beside(word, place):
            features["beside_owned"] = 1.0
        if place is self.subject:
            features["clause_subject"] = 1.0
        elif place in self.outer_subjects:
            features["outer_subject"] = 1.0
        elif place.dep in OBJECTS and place.head in self.above:
            features["outer_object"] = 1.0
        return features

    def _may_hold(self, mention: Mention) -> bool:
        """`Anna and her husband`, and `Roth, who lost her seat`; not `a friend of hers`."""
        if mention.kind == "list":
            return self.clause.dep.startswith("acl")
        if mention.word.dropped is not None or self.role == "possessive":
            return True
        return self.clause in self.above and mention.word in set(self.clause.ancestors())

    def _is_beside(self, word: Word, place: Word) -> bool:
        """`Anna and her husband`, `Anna with her husband`."""
        if self.owned is None:
            return False
        joined = self.owned.dep == "conj" and first_conjunct(self.owned) is place
        return joined or (word.i == self.word.i - 2 and word.tree.words[word.i + 1].pos == "CCONJ")

    def _looks_ahead(self, place: Word) -> bool:
        """`After she left, Roth wrote` and `In his book, Roth says`."""
        if place.dep not in SUBJECTS or self.role == "description" or place.head not in self.above:
            return False
        return self.word.head is not place.head or self.role == "dropped"


def _is_spatial(pronoun: Word) -> bool:
    """`Roth took the map with her` may be about one woman."""
    case = pronoun.child("case")
    return case is not None and case.lower in lexicon(pronoun.tree.lang).lists.spatial


def _outer_subjects(clause: Word) -> Iterator[Word]:
    while clause.head is not None:
        clause = clause.head
        if subject := clause.child(*SUBJECTS) or (clause if clause.dropped else None):
            yield subject
