"""spaCy's English trees (ClearNLP) to the UD-shaped tree."""

from kgbuild.syntax.lexicon import lexicon
from kgbuild.syntax.tree import Tree, Word

LABELS = {
    "ROOT": "root",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj",
    "auxpass": "aux:pass",
    "dobj": "obj",
    "pobj": "obj",
    "dative": "iobj",
    "attr": "xcomp",
    "acomp": "xcomp",
    "oprd": "xcomp",
    "relcl": "acl:relcl",
    "poss": "nmod:poss",
    "prt": "compound:prt",
    "neg": "advmod",
    "npadvmod": "obl",
    "quantmod": "advmod",
    "preconj": "cc:preconj",
    "predet": "det",
    "pcomp": "advcl",
    "intj": "discourse",
    "meta": "dep",
}
RELATIVE_TAGS = frozenset({"WDT", "WP", "WP$", "WRB"})
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})


def convert(tree: Tree) -> None:
    words = tree.words
    for word in words:
        if word.dep == "nmod":  # here a modifier before the noun
            word.dep = "compound"
    for word in words:
        if word.dep in ("prep", "agent") or (word.dep == "dative" and word.pos == "ADP"):
            demote_preposition(word)
    for word in words:
        if word.dep == "cc":
            hang_on_next_conjunct(word)
    for word in words:
        if word.dep == "conj":
            hang_on_first_conjunct(word)
        elif word.dep == "ccomp":
            detach_run_on(word)
    for word in words:
        if word.lemma == "be" and word.children and not word.dep.startswith("aux"):
            demote_copula(word)
    for word in words:
        if word.dep == "aux" and word.lower == "to":
            word.dep = "mark"
        else:
            word.dep = LABELS.get(word.dep, word.dep)
    for word in words:
        if word.dep == "acl:relcl":
            mark_relative_pronoun(word)


def demote_preposition(preposition: Word) -> None:
    """lives -> in -> Bern becomes lives -> Bern -> in."""
    head = preposition.head
    if head is None:
        preposition.dep = "root"
        return
    dep = _phrase_label(preposition, head)
    markers, target = _markers_and_object(preposition)
    if target is None:
        preposition.dep = "obl" if dep == "obl:agent" else dep  # stranded: "the firm she works for"
        return
    clausal = target.dep == "pcomp" and target.pos in ("VERB", "AUX")
    if clausal and dep != "conj":
        dep = "acl" if dep == "nmod" else "advcl"
    if dep == "obl:agent" and _is_means(target):
        dep = "obl"
    target.attach(head, dep)
    for marker in markers:
        for child in marker.kids("conj"):
            if child.child("pobj", "pcomp", "prep"):
                child.attach(target)
                demote_preposition(child)
        for child in [c for c in marker.children if c not in markers]:
            if child.dep == "prep":
                child.attach(head)  # "from 1970 to 1985"
            elif child.dep == "pobj":
                child.attach(target, "appos")
            elif child.dep == "amod" and child.i == marker.i - 1:
                child.attach(target, "case")  # "such as"
            else:
                child.attach(target, "advmod" if child.dep == "npadvmod" else None)
    for marker in markers:
        marker.attach(target, "mark" if clausal else "case")


def _is_means(noun: Word) -> bool:
    """ "by default", "by rail" and "by 1990" name no agent."""
    return not noun.children and noun.feats.get("Tag") in ("NN", "CD") and noun.name is None


def _phrase_label(preposition: Word, head: Word) -> str:
    if preposition.dep == "conj":
        return "conj"
    if preposition.dep == "agent":
        return "obl:agent"
    return "nmod" if head.pos in NOMINAL or head.pos == "DET" else "obl"


def _markers_and_object(preposition: Word) -> tuple[list[Word], Word | None]:
    """ "out of the house" has the markers "out" and "of"."""
    markers = [preposition]
    target = preposition.child("pobj")
    while True:
        last = markers[-1]
        inner = [c for c in last.kids("prep", "pcomp") if c.i == last.i + 1 and c.pos == "ADP"]
        if not inner or (target and inner[0].child("pobj")):
            adjective = next((c for c in last.kids("amod") if c.i > last.i), None)
            return markers, target or last.child("pcomp") or adjective
        markers.append(inner[0])
        target = target or inner[0].child("pobj")


def hang_on_next_conjunct(conjunction: Word) -> None:
    if conjunction.head is not None:
        following = [c for c in conjunction.head.kids("conj") if c.i > conjunction.i]
        if following:
            conjunction.attach(following[0])


def hang_on_first_conjunct(conjunct: Word) -> None:
    """A chain becomes a flat list, unless it nests: "A and B or C", "X ran, and Y sat and ate"."""
    head = conjunct.head
    if head is None or head.dep != "conj" or head.head is None:
        return
    if head.child("nsubj", "nsubjpass", "aux", "auxpass") and not conjunct.child(
        "nsubj", "nsubjpass"
    ):
        return
    own, above = conjunct.child("cc"), head.child("cc")
    if own and above and own.lower != above.lower and head.pos in ("VERB", "AUX"):
        return
    conjunct.attach(head.head)


def detach_run_on(clause: Word) -> None:
    """In "Sales fell; the plant closed", the first clause is no complement of the second."""
    head = clause.head
    if head is None or clause.i > head.i:
        return
    marks = {c.text for c in head.kids("punct") if clause.i < c.i < head.i}
    reports = head in lexicon("en").reporting
    broken = ";" in marks or (not reports and not marks.isdisjoint((":", "—", "--")))
    full = head.lemma == "be" or head.child("attr", "acomp") or (head.child("dobj") and not reports)
    if broken or (full and not clause.child("mark")):
        clause.dep = "parataxis"


def demote_copula(verb: Word) -> None:
    """is -> teacher becomes teacher -> is. Existential "there is" keeps its verb."""
    predicate = next((c for c in reversed(verb.kids("attr", "acomp")) if c.i > verb.i), None)
    if (there := verb.child("expl")) and there.lower == "there":
        if predicate:
            predicate.dep = "nsubj"
        return
    predicate = predicate or next((c for c in verb.kids("obl") if c.i > verb.i), None)
    if predicate is None or predicate.pos == "ADP":
        return
    for child in predicate.kids("appos"):
        if child.pos in ("VERB", "AUX"):
            child.dep = "parataxis"
    predicate.attach(verb.head, verb.dep)
    for child in list(verb.children):
        child.attach(predicate)
    verb.attach(predicate, "cop")


def mark_relative_pronoun(clause: Word) -> None:
    first = min(clause.subtree()[:5], key=lambda w: w.feats.get("Tag") not in RELATIVE_TAGS)
    if first.feats.get("Tag") in RELATIVE_TAGS and first.i < clause.i:
        first.feats = {**first.feats, "PronType": "Rel"}
        if first.dep == "obj" and first.head and first.head.dep == "xcomp":
            first.attach(clause)  # "which Bosch hopes to buy": the clause stays in one piece
