"""The options that affect a document's records."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Mode: TypeAlias = Literal["direct", "prop", "comb", "union"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    encoding: str | None = None
    input_format: str | None = None
    text_field: str = "text"
    id_field: str = "id"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    mode: Mode = "comb"
    lang: str | None = None
    parser: str = "spacy"
    parser_model: str | None = None
    propositioner: str = "auto"
    propositioner_model: str | None = None
    propositioner_url: str | None = None
    depth: int = 5
    extractor: str = "rules"
    extractor_model: str | None = None
    extractor_url: str | None = None
    unit: str = "sentence"
    prompt: str | None = None
    ner: str = "parser"
    ner_model: str | None = None
    entity_types: tuple[str, ...] = ()
    schema: str | None = None
    relations: tuple[str, ...] = ()
    schema_threshold: float | None = None
    offline: bool = False
    standard: bool = True
    relation_model: str | None = None
