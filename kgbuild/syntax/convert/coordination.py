"""Lists: flat, with each conjunction on the conjunct after it."""

from kgbuild.syntax.convert.edit import (
    AUXILIARIES,
    SUBJECTS,
    finite_verb,
    first_of,
    is_predicate,
    move,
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


def flatten_list(conjunct: Word) -> None:
    """A chain of conjuncts becomes a flat list, unless it nests: "A and B, or C"."""
    head = conjunct.head
    if head is None or head.dep != "conj" or head.head is None:
        return
    leans = head.child(*SUBJECTS) or (head.child(*AUXILIARIES) and not finite_verb(conjunct))
    if leans and not conjunct.child(*SUBJECTS):
        return
    own, above = conjunct.child("cc"), head.child("cc")
    if own and above and own.lower != above.lower and is_predicate(head):
        return
    if head.child("case") and above and not conjunct.child("case"):
        return  # "in Bern and between Graz and Linz"
    conjunct.attach(head.head)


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
