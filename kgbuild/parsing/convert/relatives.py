"""Relative clauses, which some treebanks do not tell from other clauses."""

from kgbuild.parsing.convert.edit import (
    NOMINAL,
    SUBJECTS,
    finite_verb,
    first_of,
    move,
    set_features,
)
from kgbuild.parsing.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word


def mark_relative_clause(tree: Tree, clause: Word, forms: Forms) -> None:
    """A finite clause that opens with a relative pronoun belongs to the noun before it."""
    if not finite_verb(clause) or clause.head is None:
        return
    first = first_of(clause)
    opening = [w for w in tree.words[first.i : first.i + 3] if w.i < clause.i]
    while opening[1:] and opening[0].pos in ("ADP", "DET") and not _is_relative(opening[0], forms):
        opening.pop(0)
    pronoun = opening[0] if opening else None
    if pronoun is None or not _is_relative(pronoun, forms):
        return
    if pronoun.dep == "mark" and not _stands_for_argument(pronoun, clause):
        return
    on_noun = clause.head.pos in NOMINAL and clause.dep in ("acl", "acl:relcl")
    antecedent = clause.head if on_noun else _noun_before(tree, first)
    if antecedent is None or (not on_noun and clause.dep in ("csubj", "nsubj", "conj")):
        if clause.dep == "conj" and clause.head.dep == "acl:relcl":
            set_features(pronoun, PronType="Rel")
        return
    move(clause, antecedent, "acl:relcl")
    if pronoun.dep == "mark":
        pronoun.pos, pronoun.dep = "PRON", "obj" if clause.child(*SUBJECTS) else "nsubj"
    if pronoun.lower in forms.relative_adverbs and not pronoun.child("case"):
        pronoun.pos, pronoun.dep = "ADV", "advmod"
    elif pronoun.dep in ("obj", *SUBJECTS):
        pronoun.pos = "PRON"
    elif pronoun.lower == "dont" and pronoun.head is not clause:
        pronoun.dep = "nmod:poss"
    set_features(pronoun, PronType="Rel")


def _is_relative(word: Word, forms: Forms) -> bool:
    if word.lower not in forms.relatives:
        return False
    return word.dep != "det" or word.feats.get("PronType") == "Rel"


def _stands_for_argument(conjunction: Word, clause: Word) -> bool:
    """ "que" and "che" also open complements: "the news that prices fell"."""
    head = clause.head
    if head is None or clause.dep not in ("acl", "acl:relcl") or first_of(clause) != conjunction:
        return False
    named = head.pos == "PROPN"
    return (named or clause.dep == "acl:relcl") and not (
        clause.child(*SUBJECTS) and clause.child("obj", "cop")
    )


def _noun_before(tree: Tree, first: Word) -> Word | None:
    before = [w for w in tree.words[max(first.i - 2, 0) : first.i] if w.text != ","]
    noun = before[-1] if before else None
    while noun is not None and noun.dep in ("flat", "amod") and noun.head is not None:
        noun = noun.head
    return noun if noun is not None and noun.pos in ("NOUN", "PROPN") else None
