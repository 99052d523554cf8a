"""The one tree that every parser is converted to, and that every rule reads.

It is Universal Dependencies: content words are the heads, a preposition is the `case` of its
noun, a copula is the `cop` of its predicate, every conjunct hangs on the first, and a `cc` hangs
on the conjunct after it. The subtypes in use are `nsubj:pass`, `aux:pass`, `obl:agent`,
`nmod:poss`, `acl:relcl`, `compound:prt`, `cc:preconj` and `expl:pv`; a converter drops the rest.

A contraction ("du", "im") stays one word: a `case` whose lemma is the bare preposition.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from kgbuild.core.records import UNNAMED_TYPES
from kgbuild.core.stance import ASSERTED, Stance


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """`start` and `end` index the text that was parsed; `i` is the place in the sentence."""

    i: int
    text: str
    lemma: str  # in lower case
    pos: str
    feats: Mapping[str, str]
    dep: str
    start: int
    end: int
    space: bool
    head: Word | None = None
    children: list[Word] = field(default_factory=list)  # in the sentence's order
    entity: Entity | None = None
    # On a pronoun, a possessive or the noun of "the company": what it stands for.
    reference: Reference | None = None
    # On the head of a finite clause with no subject ("Vivió en París"): who is meant.
    dropped: Reference | None = None
    lower: str = field(init=False)
    tree: Tree = field(init=False)

    def __post_init__(self) -> None:
        self.lower = self.text.lower()

    def __repr__(self) -> str:
        return f"{self.text}/{self.dep}"

    @property
    def name(self) -> Entity | None:
        """The name that this word is part of. Dates and numbers are not names."""
        entity = self.entity
        return entity if entity is not None and entity.type not in UNNAMED_TYPES else None

    def child(self, *deps: str) -> Word | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def kids(self, *deps: str) -> list[Word]:
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word is not None:
            yield word
            word = word.head

    def path_to(self, other: Word) -> list[Word]:
        """The words on the way from one to the other, without the head that they share."""
        up, down = [self, *self.ancestors()], [other, *other.ancestors()]
        return [word for word in (*up, *down) if (word in up) != (word in down)]

    def subtree(self) -> list[Word]:
        """This word and all below it, in the sentence's order."""
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=place)

    def attach(self, head: Word | None, dep: str | None = None) -> None:
        """Move this word, with all below it. For converters: the rules never change a tree."""
        if self.head is not None:
            self.head.children.remove(self)
        self.head = head
        self.dep = dep or self.dep
        if head is not None:
            head.children.append(self)
            head.children.sort(key=place)


def place(word: Word) -> int:
    return word.i


@dataclass(slots=True, eq=False)
class Entity:
    """A name, date or number. Reference resolution makes `label` the document's fullest name."""

    words: list[Word]
    type: str
    label: str
    antecedent: Word | None = None  # in the mention that gave the label, if that is another one
    role: str = ""  # "subject" or "object", where a caller asks about this one pair
    trusted: bool = False  # its span needs no mending, as where the relation model found it

    @property
    def head(self) -> Word:
        outermost = [w for w in self.words if w.head is None or w.head.entity is not self]
        return outermost[-1]


@dataclass(frozen=True, slots=True)
class Reference:
    """What an anaphor means. One that stays open has the type `UNRESOLVED` and no antecedent."""

    label: str
    type: str
    antecedent: Word | None = None
    certainty: float = 1.0


@dataclass(slots=True, eq=False)
class Tree:
    """One sentence."""

    words: list[Word]
    lang: str
    entities: list[Entity] = field(default_factory=list)
    quoted: bool = False  # it starts inside a quotation that an earlier sentence opened
    frame: Stance = ASSERTED  # what a label, a list's lead-in or an earlier sentence makes of it
    stances: dict[Word, Stance] = field(default_factory=dict)  # a memo for `syntax.commitment`

    def __post_init__(self) -> None:
        for word in self.words:
            word.tree = self

    @property
    def root(self) -> Word:
        return next(word for word in self.words if word.head is None)

    @property
    def text(self) -> str:
        return spell(self.words)


def spell(words: list[Word]) -> str:
    """The words as written, with a space where some between them are left out."""
    parts = []
    previous = None
    for word in words:
        if previous is not None and (previous.space or previous.end != word.start):
            parts.append(" ")
        parts.append(word.text)
        previous = word
    return "".join(parts)
