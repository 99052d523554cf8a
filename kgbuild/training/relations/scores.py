"""Scores a relation model on fully labelled sentences, before any parse or reference."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgbuild.extractors.standard.heads import SAME
from kgbuild.extractors.standard.model import Reading
from kgbuild.extractors.standard.tokens import NAMES, Span, overlap
from kgbuild.schema.standard import EITHER_ORDER, IMPLIED
from kgbuild.training.relations.examples import Example

MENTIONS = "(names)"


def count(readings: Iterable[tuple[Example, Reading]], threshold: float) -> dict[str, Counter[str]]:
    """For each relation, and for exact typed names: how many are right, wrong and missed."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example, reading in readings:
        wanted, given = (
            {span for span in side.mentions if span.kind in NAMES} for side in (example, reading)
        )
        _tally(counts[MENTIONS], wanted, given, wanted)
        entity = _entities(example)
        stated, allowed, found = defaultdict(set), defaultdict(set), defaultdict(set)
        for fact in example.facts:
            [relation] = fact.relations
            pair = _pair(relation, entity[fact.subject], entity[fact.object])
            allowed[relation].add(pair)
            for name in IMPLIED.get(relation, ()):
                allowed[name.lstrip("~")].add(pair[::-1] if "~" in name else pair)
            if not fact.optional:
                stated[relation].add(pair)
        for proposal in reading.proposals:
            if proposal.probability >= threshold:
                ends = (_end(span, example, entity) for span in (proposal.subject, proposal.object))
                found[proposal.relation].add(_pair(proposal.relation, *ends))
        for relation in (stated.keys() | found.keys()) - {SAME}:
            _tally(counts[relation], stated[relation], found[relation], allowed[relation])
    return counts


def figures(counts: Counter[str]) -> tuple[float, float, float]:
    """Precision, recall and F1, in percent."""
    right, wrong, missed = counts["right"], counts["wrong"], counts["missed"]
    return (
        100 * right / max(1, right + wrong),
        100 * right / max(1, right + missed),
        200 * right / max(1, 2 * right + wrong + missed),
    )


def _tally(counts: Counter[str], wanted: set, given: set, allowed: set) -> None:
    counts.update(right=len(wanted & given), wrong=len(given - allowed), missed=len(wanted - given))


def _entities(example: Example) -> list[int]:
    """For each mention, the first one that stands for the same thing."""
    entity = list(range(len(example.mentions)))
    for fact in example.facts:
        if SAME in fact.relations:
            kept, merged = sorted((entity[fact.subject], entity[fact.object]))
            entity = [kept if number == merged else number for number in entity]
    return entity


def _end(span: Span, example: Example, entity: list[int]) -> int:
    matches = (
        n for n, other in enumerate(example.mentions) if other == span or overlap(span, other)
    )
    return next((entity[number] for number in matches), -1 - span.start)


def _pair(relation: str, subject: int, target: int) -> tuple[int, ...]:
    return tuple(sorted((subject, target))) if relation in EITHER_ORDER else (subject, target)
