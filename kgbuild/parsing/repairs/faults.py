"""Counts the ungrammatical parts of a parse, to choose the better of two parses."""

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    NOMINAL,
    SUBJECTS,
    VERBAL,
    finite_verb,
    first_of,
    is_predicate,
)
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Tree, Word

NO_MAIN_CLAUSE = 3
NEED_SUBJECTS = ("en", "fr", "de")
_CLAUSES = ("root", "conj", "ccomp", "xcomp", "csubj", "advcl", "acl", "acl:relcl", "parataxis")
_NOT_FOR_NAMES = ("advmod", "dep", "advcl", "acl", "aux", "case", "det", "mark", "punct")


def has_main_clause(tree: Tree) -> bool:
    root = tree.root
    if not is_predicate(root) or finite_verb(root) is None:
        return False
    return tree.lang not in NEED_SUBJECTS or root.child(*SUBJECTS, "expl") is not None


def count_faults(tree: Tree) -> int:
    count = 0 if has_main_clause(tree) else NO_MAIN_CLAUSE
    for word in tree.words:
        if is_predicate(word):
            count += _clause_faults(word)
        elif _lacks_verb(word):
            count += 1
        elif word.name is not None and word.head is not None and word.head.name is not word.name:
            count += word.dep in _NOT_FOR_NAMES or (word.dep == "flat" and word.head.pos in VERBAL)
        elif word.dep in AUXILIARIES and word.head is not None:
            count += word.dep != "cop" and word.head.pos in NOMINAL and not word.head.child("cop")
    return count


def _lacks_verb(word: Word) -> bool:
    """A clause may leave out its verb after "and" or "though", but then has no object."""
    elliptical = word.dep in ("conj", "advcl", "xcomp")
    if word.pos == "NOUN" and word.child("obj"):
        return True
    return not elliptical and word.child(*SUBJECTS, "mark") is not None


def _has_relative_pronoun(root: Word) -> bool:
    """Whether the main clause is in truth a relative clause."""
    pronouns = forms_of(root.tree.lang).only_relatives
    return any(
        word.lower in pronouns and next(filter(is_predicate, word.ancestors()), root) is root
        for word in root.tree.words[1 : root.i]
    )


def _clause_faults(clause: Word) -> int:
    forms = forms_of(clause.tree.lang)
    head, dep = clause.head, clause.dep
    count = int(len(clause.kids("obj")) > 1) + int(len(clause.kids(*SUBJECTS)) > 1)
    if finite_verb(clause) is None:
        return count
    if head is None:
        count += clause.tree.lang == "en" and _misreads_verb(clause)
        count += _has_relative_pronoun(clause)
        return count + any(mark.lower in forms.conditions | {"se"} for mark in clause.kids("mark"))
    opens = first_of(clause).lower in forms.relatives or clause.child("mark") is not None
    if (
        dep not in _CLAUSES
        or (dep in ("conj", "parataxis") and not is_predicate(head))
        or (dep in ("acl", "advcl") and not opens and first_of(clause).dep in SUBJECTS)
    ):
        count += 1
    if clause.tree.lang in NEED_SUBJECTS and dep != "conj":
        count += clause.child(*SUBJECTS, "expl") is None
    return count


def _misreads_verb(verb: Word) -> bool:
    """ "Amara ships pumps", read as something that ships do, has no object and no agreement."""
    subject = verb.child("nsubj")
    if subject is None or subject.i + 1 != verb.i or subject.feats.get("Tag") != "NNS":
        return False
    tag = verb.feats.get("Tag")
    return tag == "VBZ" or (
        tag == "VBP"
        and bool(subject.child("compound"))
        and not verb.child("obj", "obl", "ccomp", "xcomp")
    )
