"""German relative clauses: their pronouns look like articles, and their nouns may be far off."""

from itertools import takewhile

from kgbuild.parsing.convert.edit import (
    SUBJECTS,
    VERBAL,
    form_of,
    is_date,
    is_name,
    is_predicate,
    move,
    set_features,
)
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Tree, Word

_GENDERS = {
    "die": "Fem Plur",
    "das": "Neut",
    "den": "Masc",
    "dem": "Masc Neut",
    "dessen": "Masc Neut",
    "deren": "Fem Plur",
    "denen": "Plur",
}


def find_hidden(tree: Tree) -> None:
    """In ", das Pizza herstellt," the verb is last, with no conjunction: "das" is "which"."""
    words = tree.words
    for first in words[2:]:
        if first.dep != "det" or first.lower not in ("der", "die", "das"):
            continue
        span = list(takewhile(lambda word: word.pos != "PUNCT", words[first.i :]))
        finite = [word for word in span if word.pos in VERBAL and form_of(word) == "Fin"]
        if words[first.i - 1].text == "," and len(span) > 2 and finite == span[-1:]:
            clause = span[-1] if is_predicate(span[-1]) else span[-1].head
            if clause is not None and clause in span and _lacks_argument(clause, first):
                _open(clause, first)


def _lacks_argument(clause: Word, article: Word) -> bool:
    """Otherwise it is a short main clause, such as ", die Preise stiegen"."""
    noun = article.head
    if noun is None or noun.head is not clause or clause.head is None or clause.child("mark", "cc"):
        return False
    if any(c is not noun and c.i > article.i for c in clause.kids(*SUBJECTS)):
        return False
    inside = clause.head.i > clause.i or any(w.i > clause.i for w in clause.ancestors())
    transitive = clause.lemma in forms_of("de").transitives
    return transitive or inside or clause.dep == "acl:relcl" or noun.dep == "obj"


def _open(clause: Word, pronoun: Word) -> None:
    noun = pronoun.head
    main = next(filter(is_predicate, clause.ancestors()), None)
    if noun is None or main is None:
        return
    for outsider in [c for c in clause.children if c.i < pronoun.i - 1]:
        move(outsider, main)
    other_object = any(c is not noun for c in clause.kids("obj"))
    noun.dep = "nsubj" if other_object or (noun.name and noun.pos == "PROPN") else "obj"
    pronoun.attach(clause, "obj" if noun.dep == "nsubj" else "nsubj")
    pronoun.pos, clause.dep = "PRON", "acl:relcl"
    set_features(pronoun, PronType="Rel")


def find_antecedent(clause: Word) -> None:
    """A relative clause may stand far from its noun. Prefer a nearer noun that fits its pronoun."""
    words = clause.subtree()
    pronoun = next((w for w in words if w.feats.get("PronType") == "Rel"), None)
    if pronoun is None or clause.head is None:
        return
    nouns = [w for w in clause.tree.words[: words[0].i] if w.pos in ("NOUN", "PROPN")][::-1]
    nouns = [w for w in nouns if w.dep not in ("flat", "compound") and not is_date(w)]
    if not nouns:
        return
    near = [nouns[0], *takewhile(lambda w: not is_predicate(w), nouns[0].ancestors())]
    if clause.head in near and _agrees(pronoun, clause.head):
        return
    fitting = next((noun for noun in (*near, *nouns) if _agrees(pronoun, noun)), None)
    if fitting is not None and (fitting in near or not _agrees(pronoun, clause.head)):
        move(clause, fitting)


def _agrees(pronoun: Word, noun: Word) -> bool:
    if noun.pos not in ("NOUN", "PROPN", "PRON"):
        return False
    plural = noun.feats.get("Number") == "Plur" or noun.child("conj") is not None
    gender = "Plur" if plural and pronoun.lower in ("die", "denen", "deren") else None
    gender = gender or noun.feats.get("Gender")
    fits = _GENDERS.get(pronoun.lower, "")
    if pronoun.lower == "der":
        fits = "Masc" if pronoun.dep.startswith("nsubj") else "Fem"
    return not fits or gender is None or is_name(noun) or gender in fits
