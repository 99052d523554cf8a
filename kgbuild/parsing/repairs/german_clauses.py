"""Repairs of the subjects and objects that German's free word order hides from a parser."""

from itertools import pairwise

from kgbuild.parsing.convert.edit import (
    SUBJECTS,
    finite_verb,
    is_name,
)
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.syntax.entities import mark
from kgbuild.syntax.tree import Tree, Word, place

_LINKING = ("sein", "werden", "bleiben")


def keep_one_subject(verb: Word) -> None:
    """Of two subjects, the later is the object, unless the endings say otherwise."""
    first, second, *_ = [*verb.kids("nsubj", "nsubj:pass"), None, None]
    if first is None or second is None:
        return
    if _cannot_be_subject(first, verb):
        second = first
    if verb.lemma in _LINKING and not verb.child("xcomp"):
        second.dep = "xcomp"
    elif verb.pos == "VERB" and not verb.child("obj", "aux:pass"):
        second.dep = "obj"


def leave_subject_shared(verb: Word) -> None:
    """In "... und wurde Richter" the verb comes first, so the subject is the one before "und"."""
    subject, finite, conjunction = verb.child("nsubj"), finite_verb(verb), verb.child("cc")
    if verb.dep != "conj" or subject is None or finite is None or conjunction is None:
        return
    if finite.i != conjunction.i + 1 or subject.pos == "PRON" or verb.child("aux:pass"):
        return
    target = verb.child("obj")
    if verb.lemma in _LINKING and not verb.child("xcomp"):
        subject.dep = "xcomp"
    elif target is None:
        subject.dep = "obj"
    elif target.i == subject.i + 1 and not subject.children:
        join_as_name(subject, target)


def put_subject_first(verb: Word) -> None:
    """Both sides of "sein" are nominative, and the parser often takes the wrong one."""
    subject, predicate = verb.child("nsubj", "csubj"), verb.child("xcomp")
    if verb.lemma != "sein" or subject is None or predicate is None or predicate.pos != "NOUN":
        return
    if predicate.i < verb.i < subject.i and subject.pos != "PRON" and not is_name(subject):
        subject.dep, predicate.dep = "ccomp" if subject.dep == "csubj" else "xcomp", "nsubj"


def part_names(verb: Word, forms: Forms) -> None:
    """In "falls Bosch Osram kauft" the verb needs an object, so those are two phrases."""
    subject = verb.child("nsubj")
    if subject is None or verb.lemma not in forms.transitives or verb.dep in ("conj", "acl:relcl"):
        return
    if verb.child("obj", "ccomp", "xcomp", "aux:pass", "expl:pv", "conj"):
        return
    pair = [word for word in subject.subtree() if word.pos != "PUNCT"]
    if len(pair) != 2 or any(
        w.pos not in ("NOUN", "PROPN") or w.lower in forms.kinds for w in pair
    ):
        return
    for word, role in zip(pair, ("nsubj", "obj"), strict=True):
        word.attach(verb, role)
        if role == "nsubj" or word.pos == "PROPN":
            mark(verb.tree, [word], "ORG" if word.name and word.name.type == "ORG" else "OTHER")


def join_as_name(first: Word, second: Word) -> None:
    """Two bare nouns in one role are one name: "Keller Optik"."""
    first.attach(second, "flat")
    first.pos = second.pos = "PROPN"
    kind = second.entity or first.entity
    words = sorted({first, second, *(kind.words if kind else ())}, key=place)
    mark(first.tree, words, kind.type if kind else "OTHER")


def mend_clauses(tree: Tree) -> None:
    for word in tree.words:
        if word.dep in ("ccomp", "parataxis", "dep") and _is_inverted_condition(word):
            word.dep = "advcl"
        for first, second in pairwise(word.kids("obj")):
            if second.i == first.i + 1 and not first.children and first.text[0].isupper():
                join_as_name(first, second)


def _is_inverted_condition(clause: Word) -> bool:
    """ "Sollte Bosch das Werk schließen, verliert ..." """
    verb = finite_verb(clause)
    return verb is not None and verb.i == 0 and clause.child(*SUBJECTS) is not None


def find_subject(verb: Word) -> None:
    """A finite clause with two objects and no subject, or with an accusative for its subject."""
    subject, objects = verb.child("nsubj"), verb.kids("obj")
    if subject is None and objects and finite_verb(verb) and verb.dep != "conj":
        able = [o for o in objects if not _cannot_be_subject(o, verb)]
        if able and not verb.child("expl", "csubj") and verb.feats.get("Mood") != "Imp":
            able[0].dep = "nsubj"
    elif subject and len(objects) == 1 and not _cannot_be_subject(objects[0], verb):
        # Where no case ending tells them apart, a name that comes first is the subject.
        target = objects[0]
        first_name = target.i < subject.i and is_name(target) and not target.child("det")
        if _cannot_be_subject(subject, verb) or (first_name and not _is_nominative(subject)):
            subject.dep, target.dep = "obj", "nsubj"


def _cannot_be_subject(noun: Word, verb: Word) -> bool:
    article = noun.child("det") or noun
    if article.lower in forms_of("de").object_forms:
        return True
    finite = finite_verb(verb)
    listed = noun.child("conj") is not None and noun.i > verb.i
    plural = noun.pos == "NOUN" and (listed or noun.feats.get("Number") == "Plur")
    return plural and finite is not None and finite.lower.endswith(("t", "te"))


def _is_nominative(noun: Word) -> bool:
    return noun.pos == "PRON" or any(det.lower in ("der", "dieser") for det in noun.kids("det"))


def lift_negation(verb: Word) -> None:
    """ "trägt nicht wesentlich bei" denies the verb; an opening "nicht lange danach" does not."""
    finite = finite_verb(verb)
    start = finite.i if verb.head is None and finite is not None else 0
    adverbs = [adverb for adverb in verb.kids("advmod") if adverb.i >= start]
    adverbs += [adverb for phrase in verb.kids("obl") for adverb in phrase.kids("advmod")]
    for word in [child for adverb in adverbs for child in adverb.kids("advmod")]:
        if word.lower == "nicht":
            word.attach(verb)
