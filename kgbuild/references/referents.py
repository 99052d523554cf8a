"""The entities of a document, and their mentions."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from kgbuild.syntax.tree import Entity, Reference, Word

Key = tuple[str, ...]  # a name's words, in lower case and without punctuation
SUBJECTS = ("nsubj", "nsubj:pass")
OBJECTS = ("obj", "iobj")
NAME_PARTS = ("compound", "flat")


@dataclass(slots=True, eq=False)
class Name:
    """One mention of a name. `words` are the entity's, without any honorific."""

    entity: Entity
    words: list[Word]
    head: Word
    sentence: int
    honorific: str | None = None  # the gender that it shows, or ""
    ends_in_noun: bool = False  # an everyday one: "Mozilla Public License"

    @property
    def addressed(self) -> list[Word]:
        """The mention with its honorific, which a trusted entity leaves outside."""
        words = self.entity.words
        if self.honorific is None or not self.entity.trusted:
            return words
        sentence, start = words[0].tree.words, words[0].i - 1
        return sentence[start - (sentence[start].text == ".") : words[-1].i + 1]


@dataclass(slots=True, eq=False)
class Referent:
    """One named thing, with all its mentions."""

    label: str
    key: Key
    names: list[Name] = field(default_factory=list)
    full: list[Name] = field(default_factory=list)  # the mentions that spell the label
    type: str = "OTHER"
    proven: bool = False  # the type rests on more than the parser's guess
    gender: str = ""
    gender_proven: bool = False  # by a title or a noun, not by a given name or a pronoun
    nouns: set[str] = field(default_factory=set)  # what the text calls it: "bank", "chemist"
    anchor: Word | None = None  # what it rests on if no name spells it, as with a title's filer

    @property
    def spelling(self) -> str:
        return " ".join(self.key)

    def reference(self) -> Reference:
        spelled = self.full or self.names
        return Reference(self.label, self.type, spelled[0].head if spelled else self.anchor)

    def absorb(self, other: "Referent") -> None:
        self.names += other.names
        self.nouns |= other.nouns
        if other.gender_proven and not self.gender_proven:
            self.gender, self.gender_proven = other.gender, True
        if other.proven and not self.proven:
            self.type, self.proven = other.type, True


@dataclass(slots=True, eq=False)
class Mention:
    """Something that an anaphor may point to: a name, a noun, a list, or an earlier anaphor."""

    word: Word
    sentence: int
    kind: str  # name, noun, list or anaphor
    meaning: Hashable  # the same for all mentions of one thing
    gender: str = ""
    plural: bool = False
    referent: Referent | None = None  # if the thing has a name
    origin: "Mention | None" = None  # for an anaphor, the mention at the start of its chain
    certainty: float = 1.0
    role: dict[str, float] | None = None  # its own features, kept from their first use

    @property
    def final(self) -> "Mention":
        return self.origin or self


def key_of(words: list[Word]) -> Key:
    parts = (w.lower.replace(".", "") for w in words if w.text[0].isalnum() or w.text == "&")
    return tuple(parts) or (words[0].text,)


def first_conjunct(word: Word) -> Word:
    """The word whose place in the clause this one shares, as a conjunct or an apposition."""
    while word.head is not None and word.dep in ("conj", "appos", "flat"):
        word = word.head
    return word


def is_named_predicate(word: Word) -> bool:
    """The name in `The chair is Greta Lunde`."""
    return word.name is not None and word.child("cop") is not None and not word.child("case")


def subject_of(clause: Word) -> Word | None:
    """The clause's subject, or the one that it shares with the clause above it."""
    while (subject := clause.child(*SUBJECTS)) is None:
        if clause.dropped is not None:
            return clause
        if clause.head is None or clause.dep not in ("conj", "xcomp", "advcl", "acl", "acl:relcl"):
            return None
        if clause.dep.startswith("acl"):
            return clause.head
        if clause.dep == "xcomp" and (asked := clause.head.child("obj")) and asked.i < clause.i:
            return asked  # "urged Roth to sell"
        clause = clause.head
    if clause.dep == "acl:relcl" and subject.feats.get("PronType") == "Rel":
        return clause.head
    return subject


def clause_of(word: Word) -> Word:
    """The head of the nearest clause that holds this word."""
    while word.head is not None:
        word = word.head
        if word.pos in ("VERB", "AUX") or word.child("cop", *SUBJECTS):
            break
    return word
