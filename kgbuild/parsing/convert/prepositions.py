"""Prepositions of several words, and the participles that serve as prepositions."""

from kgbuild.parsing.convert.edit import NOMINAL, is_predicate, move, promote
from kgbuild.parsing.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word


def join_prepositions(tree: Tree, forms: Forms) -> None:
    words = tree.words
    for word in words:
        if word.lower in forms.verbal_prepositions:
            demote_participle(word)
        if word.name is None and word.pos in ("ADP", "ADV", "NOUN", "SCONJ", "VERB"):
            for length in (4, 3, 2):
                span = words[word.i : word.i + length]
                key = "_".join(w.lemma if w.pos == "ADP" else w.lower for w in span)
                if key in forms.complex_prepositions:
                    demote_expression(span)
                    break


def demote_participle(participle: Word) -> None:
    """incluyendo -> Francia becomes Francia -> incluyendo."""
    noun = participle.child("obj", "obl")
    if noun is None or participle.head is None or participle.child("aux", "nsubj"):
        return
    promote(noun, "case")
    participle.pos, participle.lemma = "ADP", participle.lower
    noun.dep = "nmod" if noun.head is not None and noun.head.pos in NOMINAL else "obl"


def demote_expression(span: list[Word]) -> None:
    """a -> través -> de -> Chile, however it was hung, becomes Chile -> a -> través, de."""
    first, last = span[0], span[-1]
    target = last.head if last.dep in ("case", "mark") else last.child("nmod")
    if target is None or target.i < last.i or any(word.child("cop") for word in span):
        return
    above = [word for word in target.ancestors() if word in span]
    if above and above[-1].head is None:
        return
    clausal = is_predicate(target)
    if above:
        target.attach(above[-1].head, "advcl" if clausal else above[-1].dep)
        target.dep = "obl" if target.dep == "advmod" else target.dep
    for word in span:
        for child in [c for c in word.children if c not in span]:
            move(child, target)
    move(first, target, "mark" if clausal else "case")
    for word in span[1:]:
        move(word, first, "fixed")
