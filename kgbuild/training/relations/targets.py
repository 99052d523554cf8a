"""What the heads should say about one example, and which of their outputs it does not judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kgbuild.extractors.standard import tokens
from kgbuild.extractors.standard.heads import SAME, pairs_of
from kgbuild.extractors.standard.tokens import OWNER, TAGGED, UNSPOKEN, Pieces, Span, overlap
from kgbuild.schema.standard import EITHER_ORDER, IMPLIED
from kgbuild.training.relations.examples import Example, Fact


@dataclass(slots=True)
class Targets:
    """`absent` marks, by pair and relation, what does not hold. Each fact is a pair's row."""

    spans: list[Span]
    pairs: np.ndarray
    absent: np.ndarray
    facts: list[tuple[int, Fact]]
    places: list[int | None]  # of the example's mentions among `spans`


def tags_of(example: Example, pieces: Pieces) -> np.ndarray:
    tags = np.zeros(len(pieces.ids), np.int64)
    for mention in example.mentions:
        if mention.kind in TAGGED and (span := pieces.covering(mention)):
            tags[span.start : span.end] = 2 * TAGGED.index(span.kind) + 2
            tags[span.start] -= 1
    return tags


def targets_of(
    example: Example, pieces: Pieces, guessed: Sequence[Span], relations: Mapping[str, int]
) -> Targets:
    """`guessed` are the model's own mentions, which complete those of a partly labelled text."""
    given = [pieces.covering(mention) for mention in example.mentions]
    spans = _spans(example, pieces, given, guessed)
    places = [span and _nearest(span, spans) for span in given]
    pairs = pairs_of(spans)
    absent = _judged(example, spans, pairs, places, relations)
    rows = {(subject, target): row for row, (subject, target) in enumerate(pairs.tolist())}
    for fact in example.facts:
        if fact.exclusive and (ends := (places[fact.subject], places[fact.object])) in rows:
            absent[rows[ends]] = True
    twins = _twins(example, places, spans, pieces)
    facts = []
    for fact in example.facts:
        subject, target = places[fact.subject], places[fact.object]
        if subject is None or target is None:
            continue
        for name in fact.relations:
            for implied in (name, *IMPLIED.get(name, ())):
                column = relations[implied.lstrip("~")]
                for s in (subject, *twins.get(subject, ())):
                    for o in (target, *twins.get(target, ()), *_regions(target, spans, pieces)):
                        either = implied in EITHER_ORDER or implied == SAME
                        for pair in (
                            [(s, o), (o, s)] if either else [(o, s) if "~" in implied else (s, o)]
                        ):
                            if pair in rows:
                                absent[rows[pair], column] = False
        if fact.relations[0] in EITHER_ORDER and spans[subject].start > spans[target].start:
            subject, target = target, subject
        if not fact.optional and (subject, target) in rows:
            facts.append((rows[subject, target], fact))
    return Targets(spans, pairs, absent, facts, places)


def _spans(
    example: Example, pieces: Pieces, given: Sequence[Span | None], guessed: Sequence[Span]
) -> list[Span]:
    kept = [] if example.read_for is None else list(guessed)
    kept = tokens.with_implicit(pieces, kept, example.lang)
    for span in filter(None, given):
        clashes = [other for other in kept if overlap(span, other)]
        if span.kind and span.kind not in (OWNER, UNSPOKEN):
            kept = [other for other in kept if other not in clashes]
            kept.append(span)
        elif not clashes:
            text = pieces.text[slice(*pieces.characters(span)[:2])]
            kind = "REFERENCE" if text.islower() else "DATE" if text[-2:].isdigit() else "ORG"
            kept.append(span._replace(kind=kind))
    return kept


def _nearest(span: Span, spans: Sequence[Span]) -> int | None:
    """The mention that shares most of `span`, a title or a date being the last choice."""
    shared = [
        (
            other.kind not in ("TITLE", "DATE"),
            min(span.end, other.end) - max(span.start, other.start),
            -n,
        )
        for n, other in enumerate(spans)
        if overlap(span, other)
    ]
    return -max(shared)[2] if shared else None


def _judged(
    example: Example,
    spans: Sequence[Span],
    pairs: np.ndarray,
    places: Sequence[int | None],
    relations: Mapping[str, int],
) -> np.ndarray:
    if example.read_for is None:
        return np.ones((len(pairs), len(relations)), bool)
    columns = np.array([name in example.read_for for name in relations])
    unlabelled = (OWNER, UNSPOKEN, "REFERENCE")
    ends = np.array(
        [n in places if example.closed else s.kind not in unlabelled for n, s in enumerate(spans)]
    )
    return ends[pairs].all(axis=1)[:, None] & columns


def _twins(
    example: Example, places: Sequence[int | None], spans: Sequence[Span], pieces: Pieces
) -> dict[int, set[int]]:
    """The mentions that stand for the same thing as each mention."""
    wordings = [pieces.text[slice(*pieces.characters(span)[:2])].lower() for span in spans]
    links = [(places[f.subject], places[f.object]) for f in example.facts if SAME in f.relations]
    links += [(n, wordings.index(wording)) for n, wording in enumerate(wordings) if wording]
    twins: dict[int, set[int]] = {}
    for first, second in links:
        if first is not None and second is not None and first != second:
            group = twins.get(first, {first}) | twins.get(second, {second})
            twins |= dict.fromkeys(group, group)
    return twins


def _regions(place: int, spans: Sequence[Span], pieces: Pieces) -> list[int]:
    """Who is born in "Austin, Texas" is born in Texas too, whether that was labelled or not."""
    for number, span in enumerate(spans):
        if span.kind == spans[place].kind == "PLACE" and span.start > spans[place].start:
            gap = pieces.text[pieces.characters(spans[place]).end : pieces.characters(span).start]
            if gap.strip() in (",", "("):
                return [number, *_regions(number, spans, pieces)]
    return []
