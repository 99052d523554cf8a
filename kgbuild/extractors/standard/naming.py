"""Puts the model's names on the parse, in place of the parser's, for every later stage."""

from collections.abc import Sequence

from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import NAMES, Span
from kgbuild.references.edges import hang_together
from kgbuild.syntax.entities import mark, unmark
from kgbuild.syntax.tree import Word


def correct_names(segment: Segment, mentions: Sequence[Span]) -> None:
    """A name of the parser's that the model passed over, such as a law's, stays."""
    taken: set[Word] = set()  # two mentions may lie within one of the parser's words
    for span in mentions:
        words = list(segment.words_at(span))
        if not words or words[0].tree is not words[-1].tree or not taken.isdisjoint(words):
            continue
        tree = words[0].tree
        if span.kind == "TITLE":
            _unname(words)
        elif span.kind in NAMES and segment.is_in_a_compound(span):
            _unname(words)
            if words[-1].pos == "PROPN" and words[-1].child("appos", "flat"):
                words[-1].pos = "NOUN"  # the head of "die Orlin-Tochter Basko"
        elif span.kind in NAMES and _is_one_phrase(words):
            entity = mark(tree, words, span.kind)
            entity.trusted = True
            taken.update(words)
            hang_together(entity)
            _free_object(words)


def _free_object(name: Sequence[Word]) -> None:
    """The parser had "química en Viena" for one name; what is left of it is the verb's object."""
    for word in name:
        verb, preposition = word.head, word.child("case")
        if not (verb and verb.pos == "VERB" and preposition) or verb.child("obj"):
            continue
        if rest := next((left for left in word.kids("flat") if left.i < preposition.i), None):
            rest.pos = "NOUN"
            rest.attach(verb, "obj")


def _unname(words: Sequence[Word]) -> None:
    for name in {word.name for word in words if word.name and not word.name.trusted}:
        unmark(words[0].tree, name)


def _is_one_phrase(words: Sequence[Word]) -> bool:
    """If the parser built a clause on the words, making them a name would undo it."""
    subjects = {word.head for word in words if word.dep == "nsubj"}
    if any(word.dep == "obj" and word.head in subjects for word in words):
        return False  # "1998 übernahm Orlin Basko"
    return not any(
        word.pos in ("VERB", "AUX")
        and any(child not in words for child in word.kids("nsubj", "obj"))
        for word in words
    )
