"""Repairs of lists whose items the parser hung on the wrong word."""

from kgbuild.parsing.convert.edit import (
    NOMINAL,
    SUBJECTS,
    finite_verb,
    first_of,
    is_predicate,
    move,
    preposition_of,
)
from kgbuild.syntax.tree import Tree, Word

PAIRS = {
    **{word: word for word in ("ni", "né", "nem", "soit", "o", "ou", "sia")},
    "weder": "noch",
    "entweder": "oder",
    "sowohl": "als",
    "tanto": "como",
}
_ARGUMENTS = ("obj", "obl", "xcomp")


def join_pair(tree: Tree, opener: Word) -> None:
    """ "weder A noch B": B is a conjunct of A, and "weder" is A's `cc:preconj`."""
    rest = tree.words[opener.i + 2 : -1]
    second = next((w for w in rest if w.lower == PAIRS[opener.lower] and w.pos != "DET"), None)
    if second is None or (opener.lower in ("o", "ou") and _continues_list(opener)):
        return
    first, other = _phrase_after(opener, second.i), _phrase_after(second, len(tree.words))
    if second.dep == "cc" and second.head is not None and second.head.dep == "conj":
        other = second.head
        if other.head is not None and opener.i < other.head.i and other.head.dep != "conj":
            move(opener, other.head, "cc:preconj")
            return
    if first is None or other is None or is_predicate(first) or is_predicate(other):
        return
    if first.dep == "conj" and first.head is not None and not is_predicate(first.head):
        return  # "A, ni B ni C"
    if opener.lower != "tanto" or (first.name and other.name):  # else "as much as"
        move(other, first, "conj")
        move(second, other, "cc")
        move(opener, first, "cc:preconj")


def _continues_list(conjunction: Word) -> bool:
    return conjunction.head is not None and conjunction.head.dep == "conj"


def _phrase_after(word: Word, end: int) -> Word | None:
    """The head of the largest phrase, short of a clause, that starts just after `word`."""
    head = word.tree.words[word.i + 1]
    while head.head is not None and word.i < head.head.i < end and not is_predicate(head.head):
        head = head.head
    return head if head.i < end and head.pos != "PUNCT" else None


def join_clause(clause: Word) -> None:
    """A finite clause after "and" is joined to a finite clause, not to an infinitive or a noun."""
    head, conjunction = clause.head, clause.child("cc")
    if head is None or conjunction is None or head.i > conjunction.i or not finite_verb(clause):
        return
    if clause.dep in ("advcl", "ccomp", "parataxis", "dep") and not clause.child("mark"):
        clause.dep = "conj"
    if clause.dep == "conj" and not finite_verb(head) and not clause.child("mark"):
        above = next((word for word in head.ancestors() if finite_verb(word)), None)
        if above is not None and above.i < clause.i:
            clause.attach(above)


def join_subjects(conjunction: Word) -> None:
    """Two names with only a conjunction between them, before their verb, are one list."""
    words, i = conjunction.tree.words, conjunction.i
    later = [word for word in words[i + 1 : i + 3] if word.pos != "DET"]
    one, other = words[i - 1].name if i else None, later[0].name if later else None
    if one is None or other is None:
        return
    first, second = one.head, other.head
    verb = next(filter(is_predicate, first.ancestors()), None)
    if first is second or second.dep == "conj" or verb is None or verb.i < second.i:
        return
    bare = not first.child("case") or (
        first.tree.lang == "pt" and first.i == 1 and preposition_of(first) == "a"
    )
    if first.head is verb and bare and second.head in (first, verb):
        first.dep = second.dep if second.dep in SUBJECTS else first.dep
        move(second, first, "conj")
        for article in first.kids("case"):  # Portuguese "a", mistaken for the preposition
            article.pos, article.dep = "DET", "det"
        move(conjunction, second)


def join_noun(conjunct: Word) -> None:
    """Like joins like: "le chef du Hunan et du Hubei", "des prix minimaux et maximaux"."""
    head = conjunct.head
    if head is None or head.pos not in NOMINAL or is_predicate(conjunct) or head.child("cop"):
        return
    earlier = [word for word in head.subtree() if head.i < word.i < conjunct.i][::-1]
    preposition = preposition_of(conjunct)
    if preposition is not None and preposition != preposition_of(head) and not head.child("case"):
        alike = [w for w in earlier if w.dep == "nmod" and preposition_of(w) == preposition]
    elif conjunct.pos == "ADJ" and not conjunct.child("det", "case"):
        alike = [w for w in earlier if w.dep == "amod"]
    else:
        return
    if alike:
        move(conjunct, alike[0])


def list_apposition(noun: Word) -> None:
    """In "la date, le mois et l'heure" the month is no other name for the date."""
    head = noun.head
    if head is None or head.pos != "NOUN" or noun.pos != "NOUN" or head.name or noun.name:
        return
    later = [c for c in (*noun.kids("conj"), *head.kids("conj")) if c.i > noun.i and c.child("cc")]
    if later and noun.tree.words[first_of(noun).i - 1].text == ",":
        noun.dep = "conj"


def regroup_objects(verb: Word) -> None:
    """A noun cannot be joined to a verb: in "parle anglais et italien" it joins the object."""
    for noun in verb.kids("conj"):
        if is_predicate(noun) or noun.i < verb.i or noun.child(*SUBJECTS, "orphan", "obj", "obl"):
            continue
        earlier = [c for c in verb.kids(*_ARGUMENTS) if verb.i < c.i < noun.i]
        alike = [c for c in earlier if not noun.child("case") or c.child("case")]
        if alike and not is_predicate(alike[-1]) and first_of(noun).dep == "cc":
            noun.attach(alike[-1])
        elif not earlier and first_of(noun).i == verb.i + 1:
            noun.dep = "obl" if noun.child("case") else "obj"
