"""A second clause that leaves out its verb: "bought Basko in 2019 and Keller in 2020".

Parsers make a list of "2019 and Keller". It is mended into two lists, "Basko and Keller" and
"in 2019 and in 2020", which the propositioner pairs off as it does for "respectively".
"""

from kgbuild.parsing.convert.edit import (
    NOMINAL,
    first_of,
    is_predicate,
    move,
    preposition_of,
    set_features,
)
from kgbuild.syntax import cues
from kgbuild.syntax.entities import VALUES
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.tree import Tree, Word


def mend(tree: Tree) -> None:
    for word in tree.words:
        if word.dep == "conj" and word.pos in NOMINAL and word.child("cc"):
            _mend_at(word)


def _mend_at(second: Word) -> None:
    verb = next(filter(is_predicate, second.ancestors()), None)
    if verb is None or verb.i > second.i or second.child("case") or is_predicate(second):
        return
    late = _phrase_after(second)
    early = _phrase_before(first_of(second), verb)
    if late is None or early is None or preposition_of(late) != preposition_of(early):
        return
    first = verb.child("obj") or verb.child("nsubj", "nsubj:pass")
    if first is None or first.i > early.i or first.child("conj") not in (None, second):
        return
    if _is_value(early) != _is_value(late) or not _is_parallel(second, first, early):
        return
    move(early, verb, "obl")
    move(second, first, "conj")
    move(late, early, "conj")
    set_features(second, Gapped="Yes")


def _phrase_after(noun: Word) -> Word | None:
    """The prepositional phrase that follows the noun and ends the clause."""
    words = noun.tree.words
    end = noun.entity.words[-1].i if noun.entity else noun.i
    marker = words[end + 1] if end + 1 < len(words) else None
    if marker is None or marker.dep != "case" or marker.head is None or marker.head.child("conj"):
        return None
    rest = words[marker.head.subtree()[-1].i + 1 :][:1]
    return marker.head if all(word.pos == "PUNCT" for word in rest) else None


def _phrase_before(conjunction: Word, verb: Word) -> Word | None:
    """The verb's or its object's prepositional phrase that ends at the conjunction."""
    before = [w for w in verb.tree.words[verb.i : conjunction.i] if w.pos != "PUNCT"]
    for word in (before[-1], *before[-1].ancestors()) if before else ():
        if word.child("case") and word.i > verb.i:
            return word if word.head in (verb, verb.child("obj")) else None
    return None


def _is_parallel(second: Word, first: Word, early: Word) -> bool:
    """ "has plants in Cork and Galway in Ireland" is a list of places, with no gap."""
    if _kind(second) == _kind(early) == "PLACE" or _is_value(second):
        return _kind(second) == _kind(first) != _kind(early)
    if first.dep != "obj":
        persons = all(noun.name and noun.name.type == "PERSON" for noun in (first, second))
        placed = cues.has(early, words_for(early).place_prepositions, "case")
        unlike = placed or (early.name is not None and early.name.type == "ORG")
        return (persons and unlike) or _kind(second) == _kind(first) == "NAME" != _kind(early)
    if _kind(second) is None:
        return _kind(first) is None and _kind(early) is not None
    return first.name is not None


def _is_value(noun: Word) -> bool:
    return _kind(noun) in VALUES


def _kind(noun: Word) -> str | None:
    """Parsers confuse persons and firms, so those are one kind."""
    if noun.entity is None:
        return None
    return noun.entity.type if noun.entity.type in (*VALUES, "PLACE") else "NAME"
