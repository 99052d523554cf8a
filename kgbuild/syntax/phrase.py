"""Immutable trees that the rules cut and graft, so that a sentence is parsed only once.

A phrase differs from the parse in one way: a copula heads its clause like any other verb, and its
predicate hangs on it as `attr`, or as `obl` if it has a preposition. So a noun's dependents are
never mixed with a clause's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.tree import Reference, Tree, Word

SUBJECTS = ("nsubj", "nsubj:pass", "csubj")
AUXILIARIES = ("aux", "aux:pass")
VERBAL = ("VERB", "AUX")
_CLAUSE_LEVEL = frozenset(
    {*SUBJECTS, *AUXILIARIES, "cop", "mark", "expl", "expl:pv", "advcl", "parataxis", "obl"}
    | {"obl:agent", "ccomp", "xcomp", "cc", "discourse", "iobj", "obj"}
)


class Phrase:
    """A word with its dependents on either side. `shown` respells the word for agreement."""

    __slots__ = ("children", "dep", "left", "right", "shown", "word")

    def __init__(
        self,
        word: Word,
        dep: str,
        left: tuple[Phrase, ...] = (),
        right: tuple[Phrase, ...] = (),
        shown: str | None = None,
    ) -> None:
        self.word = word
        self.dep = dep
        self.left = left
        self.right = right
        self.children = left + right
        self.shown = shown

    @staticmethod
    def of(tree: Tree) -> Phrase:
        """The sentence without its full stop, which no part of it inherits."""
        phrase = _build(tree.root)
        if phrase.right and phrase.right[-1].word.text in (".", "!", "?"):
            return phrase.with_(phrase.left, phrase.right[:-1])
        return phrase

    def __repr__(self) -> str:
        return f"<{self.dep}: {' '.join(word.text for word in self.words())}>"

    def child(self, *deps: str) -> Phrase | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def kids(self, *deps: str) -> list[Phrase]:
        return [child for child in self.children if child.dep in deps]

    def leaves(self) -> list[Phrase]:
        """Every phrase in this one, in reading order."""
        if not self.children:
            return [self]
        found: list[Phrase] = []
        self._collect(found)
        return found

    def _collect(self, found: list[Phrase]) -> None:
        for child in self.left:
            child._collect(found)
        found.append(self)
        for child in self.right:
            child._collect(found)

    def words(self) -> list[Word]:
        return [leaf.word for leaf in self.leaves()]

    def walk(self) -> Iterator[Phrase]:
        """Every phrase in this one, outermost first."""
        found = [self]
        for phrase in found:
            yield phrase
            found.extend(phrase.children)

    def as_(self, dep: str) -> Phrase:
        return Phrase(self.word, dep, self.left, self.right, self.shown)

    def with_(self, left: Iterable[Phrase], right: Iterable[Phrase]) -> Phrase:
        return Phrase(self.word, self.dep, tuple(left), tuple(right), self.shown)

    def add(self, left: Iterable[Phrase] = (), right: Iterable[Phrase] = ()) -> Phrase:
        return self.with_((*left, *self.left), (*self.right, *right))

    def keep(self, wanted: Callable[[Phrase], bool]) -> Phrase:
        return self.with_(filter(wanted, self.left), filter(wanted, self.right))

    def without(self, *children: Phrase) -> Phrase:
        """Drop some children, and the commas or brackets that set them off."""
        if not children:
            return self
        return self.with_(_drop(self.left, children), _drop(self.right, children))

    def replace(self, old: Phrase, new: Phrase) -> Phrase:
        """Swap a phrase at any depth."""
        if self is old:
            return new
        for side in (self.left, self.right):
            for index, child in enumerate(side):
                if child is old or child.children:
                    swapped = child.replace(old, new)
                    if swapped is not child:
                        changed = (*side[:index], swapped, *side[index + 1 :])
                        if side is self.left:
                            return self.with_(changed, self.right)
                        return self.with_(self.left, changed)
        return self


def _drop(side: tuple[Phrase, ...], gone: tuple[Phrase, ...]) -> list[Phrase]:
    kept = []
    for index, child in enumerate(side):
        if child in gone:
            continue
        if child.dep == "punct" and child.word.text in ",()[]—–--;:":
            neighbours = side[max(index - 1, 0) : index + 2]
            if any(neighbour in gone for neighbour in neighbours):
                continue
        kept.append(child)
    return kept


def supplied(text: str, pos: str, dep: str, near: Word, lemma: str | None = None) -> Phrase:
    """A word that the sentence only implies, such as the "is" of an apposition."""
    word = Word(-1, text, lemma or text.lower(), pos, {}, dep, -1, -1, True, head=near)
    word.tree = near.tree
    return Phrase(word, dep)


def is_clause(word: Word) -> bool:
    """Whether this word of the parse heads a clause."""
    if word.pos in VERBAL:
        return word.dep not in ("amod", "compound", "case", "mark", "cop", *AUXILIARIES)
    return any(child.dep == "cop" for child in word.children)


def _build(word: Word) -> Phrase:
    if not word.children and word.dropped is None:
        return Phrase(word, word.dep)
    copula = word.child("cop")
    if copula is None:
        return _assemble(word, word.dep, [_build(c) for c in word.children], word.dropped)
    inner = [c for c in word.children if not _modifies_clause(c, word, copula)]
    marked = any(child.dep == "case" and child.i < word.i for child in inner)
    predicate = _assemble(word, "obl" if marked else "attr", [_build(c) for c in inner])
    outer = [_build(c) for c in word.children if c is not copula and c not in inner]
    outer += [predicate, *map(_build, copula.children)]
    outer.sort(key=lambda child: child.word.i)
    return _assemble(copula, word.dep, outer, word.dropped)


def _assemble(
    word: Word, dep: str, children: list[Phrase], dropped: Reference | None = None
) -> Phrase:
    left = [child for child in children if child.word.i < word.i]
    right = children[len(left) :]
    if dropped is not None:
        subject = supplied(dropped.label, "PRON", "nsubj", word)
        subject.word.reference = dropped
        fronted = ("mark", "cc", "punct", "obl", "advcl")
        at = next((n for n, c in enumerate(left) if c.dep not in fronted), len(left))
        left.insert(at, subject)
    return Phrase(word, dep, tuple(left), tuple(right))


def _modifies_clause(child: Word, predicate: Word, copula: Word) -> bool:
    if child.dep in _CLAUSE_LEVEL:
        return True
    if child.entity is predicate.entity is not None and child.dep == "advmod":
        return False  # "about $5 million"
    if child.dep == "conj":
        return is_clause(child) and child.feats.get("VerbForm") != "Ger"
    if child.dep == "advmod":
        grades = predicate.pos == "ADJ" and child.i == predicate.i - 1
        lexicon = words_for(child)
        return not grades or child in lexicon.negators or child in lexicon.connectives
    if child.dep == "punct":
        inside = [c.i for c in predicate.children if c.dep != "punct" and c.dep in _NOUN_LEVEL]
        return not min([predicate.i, *inside]) < child.i < max([predicate.i, *inside]) + 1
    return child.i < copula.i < predicate.i


_NOUN_LEVEL = frozenset(
    {"det", "amod", "compound", "nmod", "nmod:poss", "nummod", "appos", "acl", "acl:relcl"}
    | {"conj", "flat", "case"}
)
