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
    forms = forms_of("en")
    for word in [word for word in tree.words[:-2] if word.text[0].isupper()]:
        if word.lower in forms.nobility:
            join_seat(tree, word)
        elif word.lower in forms.ministers and tree.words[word.i + 1].text in ("of", "for"):
            split_off_portfolio(tree, word)
        elif _is_title(word):
            split_off_title(tree, word)
            keep_department(word)
    for entity in tree.entities:
        if entity.type == "PERSON" and entity.words[0].i > 0:
            gather_titles(tree, entity)


def _capitalised_after(word: Word, *links: str) -> list[Word]:
    following = word.tree.words[word.i + 1 :]
    return list(takewhile(lambda w: w.text.istitle() or w.text in links, following))


def join_seat(tree: Tree, title: Word) -> None:
    """After "Countess", the "of Lindau" of "Anne of Lindau" is part of the name."""
    name = _capitalised_after(title, "-", "of")
    texts = [word.text for word in name]
    if texts.count("of") == texts[1:-1].count("of") == 1 and texts[-1] != "-":
        mark(tree, name, "PERSON").trusted = True


def split_off_portfolio(tree: Tree, title: Word) -> None:
    """The entity model runs "Minister for Trade and Industry" into the "Paul Osei" after it."""
    words = _capitalised_after(title, "of", "for", "and")
    if len(words) < 4 or not words[-3].text.istitle():
        return
    given, family = words[-2:]
    if given.lower not in _given_names() or family.lower in name_words().heads:
        return
    if family.text.istitle() and (family.entity is None or family.entity.words[0].i < given.i):
        mark(tree, [given, family], "PERSON").trusted = True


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


def keep_department(title: Word) -> None:
    """In "served as Vice President, Finance" the second noun narrows the first, not names it."""
    comma, first = title.tree.words[title.i + 1 : title.i + 3]
    if comma.text != "," or title.child("det", "nmod:poss") or title.dep in (*SUBJECTS, "appos"):
        return
    for noun in title.kids("appos"):
        words = noun.subtree()
        personal = any(w.lower in _given_names() or _is_title(w) for w in words)
        personal |= noun.entity is not None and noun.entity.type == "PERSON"
        if first in words and first.text[0].isupper() and not personal:
            noun.dep = "nmod"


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
    if (_is_title(last) or (last.text.islower() and top.child("conj") is not None)) != any(
        w.pos == "CCONJ" and w.head and w.head.head is top for w in between
    ):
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
        role = word.dep in SUBJECTS and word.feats.get("Tag") == "NN" and word.child("conj")
        if between and (_is_title(word) or role) and not word.child("cop") and _is_one_person(word):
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
