"""Repairs of parses that no grammar allows. The small parsers make these on plain sentences."""

from kgbuild.syntax.convert.edit import (
    AUXILIARIES,
    NOMINAL,
    SUBJECTS,
    VERBAL,
    finite_verb,
    form_of,
    is_date,
    is_name,
    is_predicate,
    move,
    preposition_of,
    word_after,
)
from kgbuild.syntax.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word

_NO_ROLE = ("advmod", "amod", "dep", "flat", "advcl", "nmod", "obl", "appos", "vocative", "nummod")


def give_names_roles(verb: Word, lang: str) -> None:
    """A name with no preposition is an argument: "Siemens/advmod prévoit", "dirige Marval/flat"."""
    for name in verb.kids(*_NO_ROLE):
        if not is_name(name) or name.child("case", "mark") or is_predicate(name):
            continue
        finite = finite_verb(verb)
        if finite and name.i < verb.i and all(s.text[0] == "-" for s in verb.kids(*SUBJECTS)):
            name.dep = "nsubj"
        elif (name.i > verb.i or lang == "de") and verb.pos == "VERB" and not verb.child("obj"):
            set_off = any(word.text == "," for word in verb.tree.words[verb.i : name.i])
            name.dep = name.dep if set_off else "obj"


def keep_one_subject(verb: Word) -> None:
    """Of two subjects, one after the verb is its object, and one before it an apposition."""
    first, second, *_ = [*verb.kids("nsubj", "nsubj:pass"), None, None]
    if first is None or second is None:
        return
    if second.i > verb.i and verb.pos == "VERB" and not verb.child("obj"):
        second.dep = "obj"
    elif second.i < verb.i and "PRON" not in (first.pos, second.pos) and not first.child("case"):
        second.attach(first, "appos")


def find_dropped_subject_object(verb: Word, forms: Forms) -> None:
    """In "... y fundó Keller Óptica" the name is the object, and the subject is left out."""
    subject = verb.child("nsubj")
    if subject is None or subject.i < verb.i or verb.pos != "VERB" or subject.pos == "PRON":
        return
    if verb.lemma in forms.intransitives or verb.lemma in forms.speech_verbs:
        return
    if verb.child("obj", "ccomp", "xcomp", "expl:pv", "expl", "aux:pass", "cop", "parataxis"):
        return
    if verb.dep in ("conj", "root") and "Reflex" not in verb.feats and not verb.child("iobj"):
        subject.dep = "obj"


def lift_verb_arguments(verb: Word, forms: Forms) -> None:
    """ "vendió el astillero a Orlin en 2019": the buyer and the date are the verb's."""
    for target in verb.kids("obj"):
        for phrase in [w for w in target.subtree() if w.dep == "nmod" and w.i > target.i]:
            preposition = preposition_of(phrase)
            if preposition is None or preposition in forms.genitive_markers:
                continue
            if any(is_predicate(a) for a in _between(phrase, verb)):
                continue
            receives = verb.lemma in forms.transfer_verbs and preposition in forms.recipient_markers
            if (receives and is_name(phrase)) or is_date(phrase):
                move(phrase, verb, "obl")


def _between(word: Word, top: Word) -> list[Word]:
    chain = list(word.ancestors())
    return chain[: chain.index(top)] if top in chain else chain


def restore_motion_verb(predicate: Word) -> None:
    """ "fue a Oslo" is the past of "ir", which is spelt like that of "ser"."""
    copula = predicate.child("cop")
    if copula is None or copula.lower not in ("fue", "fueron", "foi", "foram"):
        return
    if preposition_of(predicate) not in ("a", "hacia", "hasta", "para", "até"):
        return
    copula.attach(predicate.head, predicate.dep)
    copula.pos, copula.lemma = "VERB", "ir"
    for child in list(predicate.children):
        if (
            child.dep in (*SUBJECTS, "mark", "advcl", "obl", "punct")
            or child.i < copula.i
            or (child.dep == "conj" and is_predicate(child))
        ):
            child.attach(copula)
    predicate.attach(copula, "obl")


def restore_main_clause(tree: Tree) -> None:
    """The parser took an opening phrase for the sentence, and hung the real clause on it.

    "Fondée en 1847, Siemens emploie ..." and "Claire Lunde, la présidente, a visité ..."
    """
    root = tree.root
    if finite_verb(root) or root.child(*AUXILIARIES):
        return
    clauses = [c for c in root.kids("parataxis", "conj", "dep", "advcl", "ccomp") if finite_verb(c)]
    clause = next((c for c in clauses if c.i > root.i and not c.child("mark")), None)
    if clause is None or any(w.text in ":;" for w in tree.words[root.i : clause.i]):
        return
    subject, conjunction = clause.child(*SUBJECTS), clause.child("cc")
    if root.pos in VERBAL and form_of(root) in ("Part", "Ger") and not root.child(*SUBJECTS):
        label = "advcl"
    elif root.pos in NOMINAL and not root.child("case"):
        label = "nsubj"
    else:
        return
    clause.attach(None, "root")
    for later in [c for c in root.children if c.i > clause.i]:
        later.attach(clause)
    root.attach(clause, label)
    if label == "nsubj" and subject is not None and subject.i < clause.i:
        subject.attach(root, "conj" if conjunction else "appos")
        if conjunction:
            conjunction.attach(subject)
    elif label == "advcl" and subject is None:
        for name in [c for c in root.children if is_name(c) and not c.child("case")][-1:]:
            name.attach(clause, "nsubj")


def mark_apposition(tree: Tree, word: Word) -> None:
    """ "il presidente Mattarella" and "la Organización (OMS)" are appositions in every treebank."""
    head = word.head
    if head is None or word.i < head.i or word.child("case") or not is_name(word):
        return
    if word.entity is head.entity or head.pos not in ("NOUN", "PROPN"):
        return
    after = word_after(tree, word)
    if head.pos == "NOUN" or (after is not None and after.text == ")"):
        word.dep = "appos"
