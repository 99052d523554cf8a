"""Entity spans and type checks, for the engines that choose a schema's relation for a pair."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgbuild.claims.grounding.lookup import pieces
from kgbuild.claims.types import Argument, Claim, Unit
from kgbuild.schema import Relation, Schema
from kgbuild.syntax.tree import spell


@dataclass(frozen=True, slots=True)
class Span:
    """An entity at `start:end` of a unit's text. Mentions of one entity share a label."""

    start: int
    end: int
    text: str
    type: str
    label: str
    role: str = ""


Scored = tuple[float, Relation, Span, Span]


def spans_in(unit: Unit) -> list[Span]:
    """The source's names, values and resolved references, wherever the unit's text has them.

    Where a caller has given some entities a role, it asks about those alone.
    """
    known: dict[str, dict[str, Span]] = {}
    for span in _mentions(unit):
        known.setdefault(span.text, {}).setdefault(span.label, span)
    # A pronoun that means different things in one unit cannot be told apart by its text.
    sure = {text: next(iter(some.values())) for text, some in known.items() if len(some) == 1}
    if not sure:
        return []
    pattern = "|".join(map(re.escape, sorted(sure, key=len, reverse=True)))
    found = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", unit.text)
    return [replace(sure[match[0]], start=match.start(), end=match.end()) for match in found]


def _mentions(unit: Unit) -> Iterator[Span]:
    entities = [entity for sentence in unit.sentences for entity in sentence.tree.entities]
    roles = {entity.label: entity.role for entity in entities if entity.role}
    meanings = [(spell(entity.words), entity.type, entity.label) for entity in entities]
    for word in (word for sentence in unit.sentences for word in sentence.tree.words):
        if word.reference and word.reference.antecedent:
            meanings.append((word.text, word.reference.type, word.reference.label))
        if word.dropped and word.dropped.antecedent:
            meanings.append((word.dropped.label, word.dropped.type, word.dropped.label))
    for said, kind, label in meanings:
        if not roles or label in roles:
            yield from (
                Span(0, 0, text, kind, label, roles.get(label, "")) for text in (said, label)
            )


def fits(schema: Schema, relation: Relation, subject: Span, target: Span) -> bool:
    """No engine enforces a relation's types by itself."""
    return (
        subject.label != target.label
        and subject.role != "object"
        and (subject.type not in ("DATE", "NUMBER") or bool(relation.subject_types))
        and schema.allows(relation.subject_types, subject.type)
        and schema.allows(relation.object_types, target.type)
    )


def named(schema: Schema, text: str) -> Relation | None:
    """The relation that a model means, however it spells the name."""
    key = "".join(pieces(text))
    by_name = (r for r in schema.relations if "".join(pieces(r.name)) == key)
    by_example = (r for r in schema.relations if any("".join(pieces(e)) == key for e in r.examples))
    return next(by_name, None) or next(by_example, None)


def closed_claim(
    schema: Schema, row: Sequence[str], spans: Sequence[Span], confidence: float
) -> Claim | str:
    """The claim for a subject, a relation and an object as strings, or why the schema has none."""
    relation = named(schema, row[1])
    if relation is None:
        return f'"{row[1]}" is not a relation of the schema'
    subject, target = _span_for(row[0], spans), _span_for(row[2], spans)
    if not (subject.text and target.text and fits(schema, relation, subject, target)):
        return f"{relation.name} does not lead from {subject.type} to {target.type}"
    return _claim(confidence, relation, subject, target)


def best_claims(schema: Schema, scored: Sequence[Scored]) -> list[Claim]:
    """For each pair, the best relation and direction that the types allow.

    The scoring models often rate a relation high in both directions, so only one is believed.
    """
    best: dict[frozenset[str], Scored] = {}
    for found in sorted(scored, key=lambda found: -found[0]):
        _, relation, subject, target = found
        if fits(schema, relation, subject, target):
            best.setdefault(frozenset((subject.label, target.label)), found)
    return [_claim(*found) for found in sorted(best.values(), key=lambda f: f[2].start)]


def _span_for(text: str, spans: Sequence[Span]) -> Span:
    """The entity that an engine means. Anything else is taken for a common noun."""
    same = (span for span in spans if pieces(text) in (pieces(span.text), pieces(span.label)))
    return next(same, Span(0, 0, text, "CONCEPT", text))


def _claim(confidence: float, relation: Relation, subject: Span, target: Span) -> Claim:
    return Claim(
        subject=Argument(subject.label, subject.type, subject.text),
        predicate=relation.examples[0] if relation.examples else relation.words,
        object=Argument(target.label, target.type, target.text),
        relation=relation.name,
        confidence=confidence,
    )
