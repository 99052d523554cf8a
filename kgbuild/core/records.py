"""The records that pass between stages. `jsonl` has their stored form."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Modality: TypeAlias = Literal["asserted", "possible", "conditional", "reported", "alternative"]

LANGUAGES = ("en", "fr", "de", "es", "it", "pt")
VALUE_TYPES = frozenset({"DATE", "NUMBER"})
# Every other type, a schema's included, is the type of a name.
UNNAMED_TYPES = VALUE_TYPES | {"CONCEPT", "CLAUSE", "UNRESOLVED"}


def digest(*parts: object) -> str:
    """A short id that is the same on every machine and under every hash seed."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of a document's text that no sentence runs out of.

    A cell has the number of its `table` in the document, its `row` and `column`, all from 0, and
    the text of its `header`. `speaker` is who wrote or said the block, where the document shows it.
    """

    start: int
    end: int
    kind: str = "paragraph"  # or heading, item, cell, field
    table: int | None = None
    row: int | None = None
    column: int | None = None
    header: str | None = None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text. `pages` holds each page's start and end, in code points like every offset."""

    id: str
    text: str
    title: str | None = None
    lang: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    pages: tuple[tuple[int, int], ...] = ()
    blocks: tuple[Block, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    date: str | None = None  # ISO 8601, as far as known
    author: str | None = None
    parties: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """The evidence for a record: `text` is the document's `text[start:end]`."""

    doc: str
    start: int
    end: int
    text: str
    lang: str = "en"
    page: int | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    before: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    date: str | None = None  # the document's


@dataclass(frozen=True, slots=True)
class Proposition:
    """One self-contained sentence. It is `atomic` once it is a proved fixed point."""

    id: str
    text: str
    source: Source
    depth: int = 0
    atomic: bool = True
    negated: bool = False
    modality: Modality = "asserted"
    context: str | None = None
    propositioner: str | None = None
    entailment: float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Qualifier:
    """A further argument of a clause; `role` is its preposition."""

    role: str | None
    label: str
    type: str
    text: str
    extra: Mapping[str, Any] = field(default_factory=dict)
    value: str | int | float | None = None  # a date in ISO 8601, or a number of `unit`
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Triple:
    """One claim. For a fact, `subject relation object` is true by itself."""

    id: str
    subject: str
    predicate: str
    object: str | None
    relation: str
    subject_type: str
    object_type: str | None
    subject_text: str
    object_text: str | None
    source: Source | None  # None only for an inferred triple
    confidence: float
    qualifiers: tuple[Qualifier, ...] = ()
    negated: bool = False
    modality: Modality = "asserted"
    context: str | None = None
    via: str | None = "direct"
    propositioner: str | None = None
    extractor: str | None = None
    proposition: str | None = None
    entailment: float | None = None
    subject_id: str | None = None
    object_id: str | None = None
    inferred: bool = False
    premises: tuple[str, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    standard: bool = False  # `relation` is one of the standard vocabulary
    clear: bool = True  # both ends mean something without the sentence
    ended: bool = False  # the text says that it is over
    lemma: str | None = None  # the relation of the verb in the active voice: `take_over`
    voice: str | None = None  # or "active" or "passive"

    @property
    def fact(self) -> bool:
        return self.modality == "asserted" and not self.negated


Record: TypeAlias = Document | Proposition | Triple
