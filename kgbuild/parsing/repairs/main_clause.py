"""Repairs of a parse whose main clause or subject was hung on an opening phrase."""

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    NOMINAL,
    SUBJECTS,
    VERBAL,
    finite_verb,
    first_of,
    form_of,
    is_name,
    move,
)
from kgbuild.parsing.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word


def restore_main_clause(tree: Tree, forms: Forms) -> None:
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
    if clause.lemma in forms.speech_verbs and subject is not None and subject.i > clause.i:
        return  # '"Pure neglect", said his wife'
    if root.pos in VERBAL and form_of(root) in ("Part", "Ger") and not root.child(*SUBJECTS):
        label = "advcl"
    elif root.pos in NOMINAL and not root.child("case"):
        label = "nsubj"
    else:
        return
    _make_root(clause, label)
    if label == "nsubj" and subject is not None and subject.i < clause.i:
        subject.attach(root, "conj" if conjunction else "appos")
        if conjunction:
            conjunction.attach(subject)
    elif label == "advcl" and subject is None:
        for name in [c for c in root.children if is_name(c) and not c.child("case")][-1:]:
            name.attach(clause, "nsubj")


def take_subject_back(verb: Word) -> None:
    """In "Se A compra B, Maria lascerà C" the parser makes a list of B and Maria."""
    finite = finite_verb(verb)
    if finite is None or any(subject.i < verb.i for subject in verb.kids(*SUBJECTS)):
        return
    openings = [c for c in verb.kids("advcl", "obl") if c.i < finite.i]
    words = [word for word in openings[-1].subtree() if word.i < finite.i] if openings else []
    last = next(
        (w for w in words[::-1] if w.dep in ("conj", "appos", "dep") and w.pos in NOMINAL), None
    )
    if last is None or last.child("cc", "case") or verb.tree.words[words[-1].i + 1].text == ",":
        return
    if last.subtree()[-1] is words[-1] and words[-1].text != "," and after_comma(last):
        move(last, verb, "nsubj")


def after_comma(phrase: Word) -> bool:
    return phrase.tree.words[first_of(phrase).i - 1].text == ","


def restore_conditional(tree: Tree) -> None:
    """A clause that opens with "si" or the like is not the main one: that follows its comma."""
    root = tree.root
    mark = root.child("mark")
    if mark is None or mark.i > 0:
        return
    for clause in root.kids("advcl", "parataxis", "ccomp", "conj"):
        if finite_verb(clause) and not clause.child("mark", "cc") and after_comma(clause):
            _make_root(clause, "advcl")
            return


def _make_root(clause: Word, old_root_label: str) -> None:
    root = clause.tree.root
    clause.attach(None, "root")
    for later in [c for c in root.children if c.i > clause.i]:
        later.attach(clause)
    root.attach(clause, old_root_label)


def free_participle(verb: Word) -> None:
    """In "Nacido en Granada, Lorca escribió" the participle is no subject and no complement."""
    first = verb.tree.words[0] if verb.tree.lang != "de" else verb.child("xcomp")
    if first is None or first.head is not verb or first.i > verb.i or form_of(first) != "Part":
        return
    if first.dep == "xcomp" and verb.tree.words[first.i + 1].text == ",":
        first.dep = "advcl"
    elif first.dep == "nsubj":
        nouns = [c for c in first.kids("conj", "appos", "nsubj") if not c.child("cc", "case")]
        if nouns:
            nouns[-1].attach(verb, "nsubj")
            first.pos, first.dep = "VERB", "advcl"
