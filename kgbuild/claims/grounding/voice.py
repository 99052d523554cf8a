"""Finds a claim whose subject and object have changed places."""

from functools import cache

from kgbuild.claims.types import Claim
from kgbuild.lang import load
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.tree import Word


def is_swapped(claim: Claim, verb: Word, subject: Word, target: Word) -> bool:
    """ "Borel | bought | Orlin" for "Orlin bought Borel", or for "Borel was bought by Orlin".

    The three words are where the source has the claim's predicate, subject and object.
    """
    own_subject = cues.subject_of(verb)
    if own_subject is None or claim.word is None or verb in words_for(verb).collective_of_subject:
        return False
    first, second = (_phrase_under(verb, end, own_subject) for end in (subject, target))
    if first is None or second is None or first is second:
        return False
    markers = prepositions(verb.tree.lang)["agent"]
    said_passive = _is_passive(claim.word) or claim.predicate.split()[-1].lower() in markers
    if said_passive == _is_passive(verb):
        return second is own_subject
    by_agent = second.dep == "obl:agent" or any(c.lemma in markers for c in second.kids("case"))
    return first is own_subject and (second.dep == "obj" if said_passive else by_agent)


@cache
def prepositions(lang: str) -> dict[str, list[str]]:
    return load(lang, "prepositions", ["agent", "other"])


def _is_passive(verb: Word) -> bool:
    return bool(verb.child("aux:pass", "nsubj:pass", "obl:agent"))


def _phrase_under(verb: Word, end: Word, own_subject: Word) -> Word | None:
    """The verb's argument that `end` is: itself, the list that it is in, or what it renames."""
    while end.head and end.head is not verb and end.dep in ("conj", "appos", "flat"):
        end = end.head
    return end if end is own_subject or end.head is verb else None
