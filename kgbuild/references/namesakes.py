"""Telling apart the bearers of one name: a firm and its founder, a region and its country."""

from collections.abc import Sequence

from kgbuild.references.lexicon import Lexicon
from kgbuild.references.name_traits import acts_as_person
from kgbuild.references.referents import SUBJECTS, Name, Referent, first_conjunct
from kgbuild.syntax.tree import Word


def are_related(one: Referent, other: Referent) -> bool:
    """In `Orlin Holdings owns Orlin` the two are arguments of one verb, so they differ."""
    return bool(set_apart(one.names, other))


def set_apart(names: Sequence[Name], other: Referent) -> set[Name]:
    """Those of the names that share a predicate with the other's full name."""
    predicates = {_predicate(name.head) for name in other.full} - {None}
    return {name for name in names if _predicate(name.head) in predicates}


def _predicate(word: Word) -> Word | None:
    if word.child("cop") and word.child("case"):
        return word  # "is in Austria"
    above = word.head
    if above is None or word.dep in ("appos", "flat", "conj"):
        return None
    return above if above.pos == "VERB" or (above.child("cop") and above.child("case")) else None


def is_firm(name: Name, lexicon: Lexicon) -> bool:
    """A surname used as a firm's name: `chairman of Keller`, `works at Keller`."""
    head, above = name.head, name.head.head
    if name.honorific is not None or above is None:
        return False
    owns = head.dep == "nmod" and head.child("case") is not None
    officer = owns and above.lower in lexicon.voice.officers
    founded = head.dep == "obj" and above.lemma in lexicon.lists.founding_verbs
    beside = head.dep in ("appos", "flat", "nmod") and not head.child("case")
    described = beside and lexicon.noun_types.get(lexicon.noun(above)) == "ORG"
    return officer or founded or described


def is_person(name: Name, lexicon: Lexicon) -> bool:
    """A surname that a tagger took for a firm's: `Roth and Keller`, `Keller became president`."""
    head, above = name.head, name.head.head
    fellows = [*head.kids("conj"), *([above] if above and head.dep == "conj" else [])]
    if any(word.name and word.name.type == "PERSON" for word in fellows):
        return True
    if above is None or head.dep not in SUBJECTS:
        return False
    said = above.kids("xcomp", "obj") if above.lemma in lexicon.lists.career_verbs else []
    offices = (lexicon.noun_types.get(lexicon.noun(word)) for word in said)
    return "PERSON" in offices or acts_as_person(name, lexicon)


def subject_before(name: Name, bearers: Sequence[Referent], opening: int) -> Referent | None:
    """The only bearer of a surname who is a subject between sentence `opening` and this name."""
    subjects = [
        bearer
        for bearer in bearers
        if any(
            opening <= other.sentence <= name.sentence
            and first_conjunct(other.head).dep in (*SUBJECTS, "root")
            for other in bearer.full
        )
    ]
    return subjects[0] if len(subjects) == 1 else None
