"""Tree queries and edits that the converters and repairs share."""

from kgbuild.syntax.tree import Tree, Word

DEEPEST = 40
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
VERBAL = frozenset({"VERB", "AUX"})
SUBJECTS = ("nsubj", "nsubj:pass", "csubj")
AUXILIARIES = ("aux", "aux:pass", "cop")


def set_features(word: Word, **changes: str | None) -> None:
    """Words share their features, so these are replaced. None takes one away."""
    word.feats = {k: v for k, v in {**word.feats, **changes}.items() if v is not None}


def form_of(word: Word) -> str | None:
    return word.feats.get("VerbForm")


def is_predicate(word: Word) -> bool:
    return (word.pos in VERBAL and word.dep not in AUXILIARIES) or word.child("cop") is not None


def finite_verb(clause: Word) -> Word | None:
    verbs = (*clause.kids(*AUXILIARIES), clause)
    return next((v for v in verbs if v.pos in VERBAL and form_of(v) == "Fin"), None)


def is_name(word: Word) -> bool:
    return word.entity is not None and word.entity.type not in ("DATE", "NUMBER")


def is_date(word: Word) -> bool:
    return word.entity is not None and word.entity.type == "DATE"


def preposition_of(word: Word) -> str | None:
    case = word.child("case")
    return case.lemma if case else None


def first_of(word: Word) -> Word:
    """The first word of the phrase that `word` heads, punctuation aside."""
    while earlier := [c for c in word.children if c.i < word.i and c.dep != "punct"]:
        word = earlier[0]
    return word


def word_before(tree: Tree, word: Word) -> Word | None:
    return tree.words[word.i - 1] if word.i else None


def word_after(tree: Tree, word: Word) -> Word | None:
    return tree.words[word.i + 1] if word.i + 1 < len(tree.words) else None


def move(word: Word, head: Word, dep: str | None = None) -> None:
    """Attach `word` to `head`, unless that would make a cycle or take the root away."""
    if word.head is not None and word is not head and word not in head.ancestors():
        word.attach(head, dep)


def promote(child: Word, old_head_label: str, *, keep: tuple[str, ...] = ("fixed",)) -> None:
    """Make `child` the head in place of its own, which keeps only the dependents in `keep`."""
    head = child.head
    assert head is not None
    child.attach(head.head, head.dep)
    for other in [c for c in head.children if c.dep not in keep]:
        other.attach(child)
    head.attach(child, old_head_label)


def limit_depth(tree: Tree) -> None:
    """Flatten what lies too deep for the rules, which recurse. Only run-on text has such chains."""
    if len(tree.words) <= DEEPEST:
        return
    level = [tree.root]
    for _ in range(DEEPEST):
        level = [child for word in level for child in word.children]
    for top in level:
        for word in top.subtree():
            if word is not top and word.head is not top:
                word.attach(top)
