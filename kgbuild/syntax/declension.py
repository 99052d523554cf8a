"""German phrases in the nominative, so that one thing has one label in every case."""

import re

from kgbuild.syntax.phrase import Phrase
from kgbuild.syntax.tree import Word

ENDING = re.compile("e[mnrs]?$")
_STRONG = {"Masc": "er", "Fem": "e", "Neut": "es"}


def nominative(noun: Phrase) -> Phrase:
    """ "(des) neuen Werks" -> "neues Werk". A plural noun keeps its ending, which is ambiguous."""
    word = noun.word
    number, gender = word.feats.get("Number"), word.feats.get("Gender", "")
    ending = "e" if number == "Plur" else _STRONG.get(gender)
    if word.pos != "NOUN" or word.entity or not ending or noun.child("det", "nmod:poss"):
        return noun
    left = [_declined(child, ending) if child.dep == "amod" else child for child in noun.left]
    genitive = number == "Sing" and word.lower in (f"{word.lemma}s", f"{word.lemma}es")
    shown = word.text[: len(word.lemma)] if genitive and word.feats.get("Case") == "Gen" else None
    return Phrase(word, noun.dep, tuple(left), noun.right, shown or noun.shown)


def _declined(adjective: Phrase, ending: str) -> Phrase:
    word = adjective.word
    if not is_declined(word):
        return adjective
    right = tuple(_declined(c, ending) if c.dep == "conj" else c for c in adjective.right)
    return Phrase(word, adjective.dep, adjective.left, right, ENDING.sub(ending, word.lower))


def is_declined(adjective: Word) -> bool:
    """Not so "Berliner" and "1890er"."""
    own_capital = adjective.text[0].isupper() and (adjective.i > 0 or adjective.lower[-2:] == "er")
    return adjective.lower.isalpha() and not own_capital and bool(ENDING.search(adjective.lower))
