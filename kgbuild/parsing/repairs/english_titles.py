"""Repairs of an English name whose titles were parsed as a list, a head or a part of the name."""

from functools import cache
from itertools import takewhile

from kgbuild.lang import load
from kgbuild.lang.names import inverted, name_words
from kgbuild.parsing.convert.edit import SUBJECTS, finite_verb, move
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.entities import mark, unmark
from kgbuild.syntax.tree import Entity, Tree, Word

_LINKS = ("case", "cc", "mark", "cc:preconj")


def mend(tree: Tree) -> None:
    for word in tree.words[:-2]:
        if _is_title(word) and word.text[0].isupper():
            split_off_title(tree, word)
    for entity in list(tree.entities):
        if entity.type == "PERSON" and entity in tree.entities:
            gather_titles(tree, entity)
            join_seat(tree, entity)


@cache
def _given_names() -> frozenset[str]:
    groups = ("always_male", "always_female", "male", "female", "either")
    return frozenset(inverted(load("shared", "given_names", groups)))


def split_off_title(tree: Tree, title: Word) -> None:
    """The entity model takes "Green MP Helena Stroud" for one name, or misses its last words."""
    name = list(
        takewhile(lambda w: w.pos == "PROPN" and w.text.istitle(), tree.words[title.i + 1 :])
    )
    if not 2 <= len(name) <= 3 or name[0].lower not in _given_names():
        return
    if any(w.entity not in (None, title.entity) or w.lower in name_words().heads for w in name):
        return
    before = [w for w in title.entity.words if w.i < title.i] if title.entity else []
    if title.entity is not None:
        unmark(tree, title.entity)
    person = mark(tree, name, "PERSON")
    person.trusted = True
    move(title, person.head, "compound")
    for word in before:
        if word.head in name:
            move(word, title, "compound")


def join_seat(tree: Tree, entity: Entity) -> None:
    """After "Countess", the "of Lindau" of "Anne of Lindau" is part of the name."""
    rest = tree.words[entity.words[-1].i + 1 :][:2]
    start = entity.words[0].i
    noble = any(
        w.lower in forms_of("en").nobility for w in tree.words[max(start - 1, 0) : start + 1]
    )
    if noble and len(rest) == 2 and rest[0].text == "of" and rest[1].pos == "PROPN":
        seat = rest[1].entity.words if rest[1].entity else rest[1:]
        mark(
            tree, [*entity.words, rest[0], *(w for w in seat if w.i > rest[0].i)], "PERSON"
        ).trusted = True


def _is_title(word: Word) -> bool:
    return word.lower in forms_of("en").titles


def gather_titles(tree: Tree, entity: Entity) -> None:
    """In "founder and CEO Ada Roth" and "Minister for Trade Ada Roth" the name is the head."""
    name, first = entity.head, entity.words[0]
    last = tree.words[first.i - 1]
    top = _first_title(name, first)
    if top is None or last.pos not in ("NOUN", "PROPN") or last.lower.endswith("."):
        return
    between = tree.words[top.i + 1 : last.i]
    if _is_title(last) != any(w.pos == "CCONJ" and w.head and w.head.head is top for w in between):
        return  # "adviser to President Roth" and "the editor and Siemens heir Roth" are two people
    above, role = name.head, name.dep
    name.attach(top.head, top.dep)
    if last.head is name and above is not None:
        inner = last
    else:
        inner = next((w for w in last.ancestors() if w.head is name and w.i < first.i), last)
    if inner.head is name and above is not None:
        inner.attach(above, role)
    for child in [c for c in name.children if c.i < first.i]:
        child.attach(inner)
    for child in [c for c in top.children if c.i > name.i or (c.i < top.i and c.dep in _LINKS)]:
        child.attach(name)
    top.attach(name, "compound")
    for title in (top, *top.kids("conj")):
        title.pos = "NOUN" if title.entity is None else title.pos


def _first_title(name: Word, first: Word) -> Word | None:
    """The title above the name, with only nouns, "and" and prepositions between the two."""
    found, word = None, name
    while word.dep in ("conj", "nmod", "appos") and word.head and word.head.i < first.i:
        word = word.head
        between = name.tree.words[word.i + 1 : first.i]
        if any(w.pos not in ("NOUN", "PROPN", "ADJ", "ADP", "CCONJ") for w in between):
            break
        if between and _is_title(word) and not word.child("cop") and _is_one_person(word):
            found = word
    return found


def _is_one_person(title: Word) -> bool:
    """ "The chairman and President Roth" are two, unless their verb is in the singular."""
    if title.dep == "nmod" and title.head is not None and title.head.name:
        return False  # "Ada Roth for president and party chairman Tom Hale for deputy"
    if not title.child("det") or not title.child("conj"):
        return True
    verb = finite_verb(title.head) if title.head and title.dep in SUBJECTS else None
    return verb is not None and verb.feats.get("Number") == "Sing"
