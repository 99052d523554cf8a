"""Subjects that Spanish, Italian and Portuguese leave out, as in "Vivió en París"."""

from typing import NamedTuple

from kgbuild.references.expletives import is_idiom
from kgbuild.references.lexicon import Agreement, DroppedLists, Lexicon
from kgbuild.references.referents import SUBJECTS
from kgbuild.syntax.tree import Word

_CLAUSES = ("root", "conj", "advcl", "ccomp", "parataxis", "acl", "acl:relcl", "csubj")
_NOMINAL = ("NOUN", "PROPN", "NUM")
# In these tenses "I" is spelt like "he", and the tagger guesses.
_ALIKE = ("ba", "ía", "va", "ia", "ra", "sse")


class Gap(NamedTuple):
    """With no `agreement`, no antecedent is looked for."""

    clause: Word
    label: str
    agreement: Agreement | None


def find(verb: Word, lexicon: Lexicon) -> Gap | None:
    """The missing subject of this finite verb, if it lacks one and is not impersonal."""
    clause = verb.head if verb.dep in ("aux", "aux:pass", "cop") else verb
    if clause is None or verb.feats.get("Mood") == "Imp":
        return None
    subject = clause.child(*SUBJECTS, "csubj")
    if subject is not None and not _is_office(subject, clause, lexicon):
        return None
    if subject is not None:
        subject.dep = "obj"
    lists, person = lexicon.dropped, verb.feats.get("Person", "3")[-1]
    plural = verb.feats.get("Number") == "Plur"
    if person == "3" and plural and "-" not in verb.lower:
        plural = verb.lower.endswith(tuple(lists.plural_endings))  # the tagger errs on rare tenses
    if person == "1" and not plural and verb.lower.endswith(_ALIKE):
        person = "3"
    if _shares_subject(clause, verb) or (person == "3" and _needs_none(clause, lists)):
        return None
    label = lexicon.open_subjects[f"{person}{'p' if plural else 's'}"]
    if person != "3" or _may_have_subject(clause, verb):
        return Gap(clause, label, None)
    genders = _participle_gender(clause) or "mf"
    return Gap(clause, label, Agreement(plural=genders) if plural else Agreement(genders))


def _is_office(subject: Word, clause: Word, lexicon: Lexicon) -> bool:
    """The parser takes the last word of `fu nominato professore` for the subject."""
    bare = subject.i == clause.i + 1 and subject.pos == "NOUN" and subject.name is None
    person = bare and lexicon.noun_types.get(lexicon.noun(subject)) == "PERSON"
    named = any(word.name for word in subject.kids("appos", "flat"))
    return person and not named and clause.child("aux:pass", "cop") is not None


def _shares_subject(clause: Word, verb: Word) -> bool:
    first = clause.head
    if clause.dep != "conj" or first is None:
        return False
    finite = (v for v in (first, *first.children) if v.feats.get("VerbForm") == "Fin")
    return next(finite, verb).feats.get("Number") == verb.feats.get("Number")


def _needs_none(clause: Word, lists: DroppedLists) -> bool:
    """`Hay`, `es necesario`, `se vive`, `llegó Pedro`, and a clause whose subject is `que`."""
    if {clause.lemma, clause.lower} & lists.impersonal or is_idiom(clause, lists.idioms):
        return True
    for child in clause.children:
        relative = child.pos == "PRON" or clause.dep.startswith("acl")
        if relative and child.lower in lists.relatives and not child.child("case"):
            return True
    following = [c for c in clause.kids("obj", "ccomp") if c.pos != "PRON" and not c.child("case")]
    if following and clause.lemma in lists.inverting:
        return True
    # "Fue fundada la empresa", but not "fue elegida alcaldesa".
    if clause.child("aux:pass") and any(c.child("det", "mark", "nummod") for c in following):
        return True
    if clause.child("cop") and clause.pos in ("ADJ", "ADV"):
        clauses = (c for c in clause.kids("ccomp", "xcomp") if c.i > clause.i)
        return any(not any(m.pos == "ADP" for m in c.kids("mark", "case")) for c in clauses)
    clitic = any(child.lower.strip("-") in lists.reflexive for child in clause.children)
    reflexive = clitic or clause.feats.get("Reflex") == "Yes"
    return reflexive and clause.lemma.partition(" ")[0] not in lists.pronominal


def _may_have_subject(clause: Word, verb: Word) -> bool:
    """Signs that the parser missed a subject that is there; to supply another would be false."""
    if clause.dep not in _CLAUSES:
        return True
    if clause.child("obj") and any(c.i < clause.i for c in clause.kids("ccomp", "parataxis")):
        return True  # «...», dijo la ministra
    if clause.dep == "parataxis" and clause.child("obj"):
        return True
    start = min(verb.i, clause.i)
    before = clause.tree.words[:start] if clause.dep == "root" else clause.tree.words[:start][-3:]
    return any(_is_loose(word, clause) for word in before)


def _is_loose(word: Word, clause: Word) -> bool:
    """A noun with no preposition and no verb of its own."""
    if word.pos not in _NOMINAL or (word.entity is not None and word.entity.type == "DATE"):
        return False
    if word.head is not clause:
        following = clause.tree.words[word.i + 1]
        beside = following is clause or (following.head is clause and following.pos == "AUX")
        return beside and clause.dep != "root" and word.dep in ("obj", "conj", "appos")
    return not word.child("case", "cop") and word.dep != "obl"


def _participle_gender(clause: Word) -> str:
    """`Fue elegida` is said of a woman, or of a feminine noun."""
    if clause.feats.get("VerbForm") == "Part" and clause.child("aux:pass", "cop"):
        return {"o": "m", "a": "f"}.get(clause.lower.rstrip("s")[-1:], "")
    return ""
