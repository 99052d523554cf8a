"""French's two-part negation, partitive articles and repeated subjects."""

from itertools import pairwise

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    SUBJECTS,
    VERBAL,
    first_of,
    form_of,
    is_predicate,
    move,
    set_features,
)
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.syntax.tree import Tree, Word

_NE = ("ne", "n'", "n’")
_QUE = ("que", "qu'", "qu’")


def mark_negation(tree: Tree) -> None:
    """ "ne" negates, unless it only restricts ("ne vend que du blé") or is empty."""
    second_halves = forms_of("fr").second_negations
    for ne in [word for word in tree.words if word.lower in _NE]:
        following = tree.words[ne.i + 1 : ne.i + 8]
        verb = next((word for word in following if word.pos in VERBAL), None)
        if verb is not None and verb.dep in AUXILIARIES:
            verb = verb.head
        if verb is None:
            ne.lemma = "ne…pas"
            continue
        move(ne, verb, "advmod")
        halves = [w for w in following if w.lower in second_halves and w.i <= verb.i + 2]
        halves += [w for w in tree.words[: ne.i] if w.lower in second_halves - {"plus", "pas"}]
        que = next((w for w in following if w.lower in _QUE and w.i <= verb.i + 2), None)
        if que is not None and not halves:
            if not que.children:
                move(que, verb, "fixed")
            que.pos = "ADV"
            set_features(ne, Polarity=None)
        elif not _is_not_only(following) and (halves or not _is_empty(verb)):
            ne.lemma = "ne…pas"
        for half in halves:
            _mark_second_half(half, ne, verb)


def _mark_second_half(half: Word, ne: Word, verb: Word) -> None:
    if half.lower == "personne" and not half.child("det", "nummod"):
        half.lemma = "ne…personne"
    elif half.lower in ("pas", "plus", "jamais", "guère") and half.i > ne.i:
        move(half, verb, "advmod")
        half.lemma = "ne…plus" if half.lower == "plus" else half.lower
        set_features(half, Polarity="Neg")


def _is_not_only(words: list[Word]) -> bool:
    pairs = pairwise(words)
    return any(a.lower == "pas" and b.lower in ("seulement", "uniquement") for a, b in pairs)


def _is_empty(verb: Word) -> bool:
    """As in "avant qu'il ne parte"."""
    return verb.feats.get("Mood") == "Sub" or verb.lemma == "cesser"


def demote_echo(verb: Word) -> None:
    """In "Siemens a-t-il acheté", "-t" and "-il" are no further subjects."""
    subjects = verb.kids(*SUBJECTS)
    full = any(not subject.text.startswith("-") for subject in subjects)
    for subject in subjects:
        if subject.lower == "-t" or (full and subject.text.startswith("-")):
            subject.dep = "expl"


def weigh_il(verb: Word) -> None:
    """ "Il" is empty in "il faut" and "il est clair que", and a person in "il est riche"."""
    il = next((c for c in verb.kids("nsubj", "nsubj:pass", "expl") if c.lower == "il"), None)
    if il is None:
        return
    has_y = verb.lemma == "avoir" and any(c.lower == "y" for c in verb.children)
    if (
        has_y
        or verb.lemma in ("falloir", "pleuvoir")
        or (verb.lemma == "agir" and verb.child("expl:pv"))
    ):
        il.dep = "expl"
    elif (
        il.dep == "expl"
        and not verb.child(*SUBJECTS)
        and verb.lemma not in forms_of("fr").impersonal_verbs
    ):
        inner = [c for c in verb.kids("xcomp") if verb.lemma in ("pouvoir", "devoir", "aller")]
        clausal = any(is_predicate(c) and c.dep != "conj" for c in verb.children if c.i > verb.i)
        if not (clausal and verb.child("cop", "aux:pass")) and not any(
            v.lemma in forms_of("fr").impersonal_verbs for v in inner
        ):
            il.dep = "nsubj"


def find_partitive(tree: Tree, verb: Word, forms: Forms) -> None:
    """In "exporte du blé", "du" is an article; in "parle du blé", a preposition."""
    if verb.pos != "VERB" or verb.lemma in forms.genitive_verbs:
        return
    if verb.child("obj", "expl:pv", "aux:pass", "ccomp", "xcomp"):
        return
    if form_of(verb) == "Part" and not any(a.lemma == "avoir" for a in verb.kids("aux")):
        return
    phrases = [c for c in verb.children if c.i > verb.i and c.dep not in ("advmod", "punct")]
    if not phrases or phrases[0].dep not in ("obl", "nmod") or not _is_partitive(tree, phrases[0]):
        return
    noun = phrases[0]
    noun.dep = "obj"
    for other in phrases[1:]:
        if other.dep == "obl" and _is_partitive(tree, other) and _follows_comma(tree, other):
            other.attach(noun, "conj")
    members = [noun, *noun.kids("conj")]
    for member in members + [c for m in members[1:] for c in m.kids("conj")]:
        if (marker := member.child("case")) and marker.lemma == "de":
            marker.dep, marker.pos = "det", "DET"


def _is_partitive(tree: Tree, noun: Word) -> bool:
    marker, article = noun.child("case"), noun.child("det", "nmod:poss", "nummod")
    if marker is None or marker.lemma != "de" or noun.pos != "NOUN" or noun.entity:
        return False
    if marker.lower in ("du", "des") or article is not None:
        return article is None or article.lower in ("la", "l'", "l’")
    negated = noun.head is not None and any("Polarity" in c.feats for c in noun.head.children)
    return negated or any(adjective.i < noun.i for adjective in noun.kids("amod"))


def _follows_comma(tree: Tree, phrase: Word) -> bool:
    return tree.words[first_of(phrase).i - 1].text == ","
