"""Labelled sentences, and the JSONL files that hold them."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kgbuild.core.errors import UsageError
from kgbuild.core.records import LANGUAGES
from kgbuild.extractors.standard.heads import MARKS, ROLES
from kgbuild.extractors.standard.tokens import KINDS, OWNER, UNSPOKEN, Span

LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True, slots=True)
class Fact:
    """Its ends index the example's mentions. At least one of `relations` holds.

    An `optional` fact is taught as neither present nor absent. The pair of an `exclusive` one
    has no relation but those that the example lists.
    """

    subject: int
    relations: tuple[str, ...]
    object: int
    optional: bool = False
    particulars: tuple[tuple[str, int], ...] = ()
    marks: tuple[str, ...] = ()
    exclusive: bool = False


@dataclass(slots=True)
class Example:
    """With no `read_for`, it has every mention, fact and particular of its text.

    Otherwise only those relations were looked for: among all its names or, if it is `closed`,
    only between the mentions listed. A mention of no kind is given the model's own.
    """

    text: str
    lang: str
    mentions: list[Span] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    read_for: frozenset[str] | None = None
    closed: bool = False

    def mention(self, start: int, end: int, kind: str = "") -> int:
        """The number of a mention, which is added if it is new."""
        if (span := Span(start, end, kind)) not in self.mentions:
            self.mentions.append(span)
        return self.mentions.index(span)


def is_held_out(document: str) -> bool:
    """One labelled document in ten is never trained on. Its parts stay together."""
    return int(hashlib.sha256(document.split("#")[0].encode()).hexdigest(), 16) % 10 == 0


def written() -> list[Example]:
    """The sentences that were written for training."""
    return [_labelled(row, row["text"], row["lang"]) for _, row in rows(LABELS / "written.jsonl")]


def from_pool(pool: Path, *, held_out: bool = False) -> list[Example]:
    """The labels hold only ids and offsets, so their text comes from the documents in `pool`."""
    documents = {row["id"]: row for file in pool.glob("*.jsonl") for _, row in rows(file)}
    examples = []
    for _, row in rows(LABELS / "pool.jsonl"):
        if row["doc"] not in documents:
            raise UsageError(f"{pool} lacks the labelled document {row['doc']}")
        if is_held_out(row["doc"]) == held_out:
            document = documents[row["doc"]]
            text = document["text"][row["start"] : row["end"]]
            text = text if row.get("lines") else text.replace("\n", " ")
            examples.append(_labelled(row, text, document["lang"]))
    return examples


def _labelled(row: Mapping[str, Any], text: str, lang: str) -> Example:
    facts = [
        Fact(
            subject,
            (relation,),
            target,
            "optional" in notes,
            tuple((role, at) for role in ROLES[1:] if role for at in notes.get(role, ())),
            tuple(mark for mark in MARKS if mark in notes),
        )
        for subject, relation, target, notes in row["facts"]
    ]
    return Example(text, lang, [Span(*mention) for mention in row["mentions"]], facts)


def from_user(path: Path) -> list[Example]:
    """Lines of `{"text": ..., "facts": [{"subject": ..., "relation": ..., "object": ...}]}`."""
    examples = []
    for number, row in rows(path):
        try:
            examples.append(_by_wording(row))
        except ValueError as error:
            raise UsageError(f"{path}:{number}: {error}") from error
    relations = frozenset(name for e in examples for fact in e.facts for name in fact.relations)
    if not relations:
        raise UsageError(f"{path} has no example with a fact")
    for example in examples:
        example.read_for = relations
    return examples


def _by_wording(row: Any) -> Example:
    if not isinstance(row, dict) or not isinstance(row.get("text"), str) or not row["text"].strip():
        raise ValueError('an example is an object with a "text"')
    example = Example(row["text"], row.get("lang", "en"))
    if example.lang not in LANGUAGES:
        raise ValueError(f'"lang" must be one of {", ".join(LANGUAGES)}')
    facts = row.get("facts", [])
    for fact in facts if isinstance(facts, list) else [None]:
        keys = ("subject", "relation", "object")
        if not isinstance(fact, dict) or not all(
            isinstance(fact.get(k), str) and fact[k] for k in keys
        ):
            raise ValueError(
                '"facts" is a list of objects with a subject, a relation and an object'
            )
        subject, target = (_find(example, fact, end) for end in ("subject", "object"))
        example.facts.append(Fact(subject, (fact["relation"],), target, exclusive=True))
    return example


def _find(example: Example, fact: Mapping[str, str], end: str) -> int:
    found = re.search(rf"(?<!\w){re.escape(fact[end])}(?!\w)", example.text)
    if found is None:
        raise ValueError(f"the {end} '{fact[end]}' is not in the text")
    kind = fact.get(f"{end}_type", "")
    if kind and (kind not in KINDS or kind in (OWNER, UNSPOKEN)):
        raise ValueError(f'"{end}_type" must be one of {", ".join(KINDS[:6])} or DATE')
    return example.mention(*found.span(), kind)


def rows(path: Path) -> Iterator[tuple[int, Any]]:
    """Each line's number and value."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise UsageError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except json.JSONDecodeError as error:
            raise UsageError(f"{path}:{number}: not valid JSON ({error.msg})") from error
