"""Brings a document's open, standard and structured triples together, each fact once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.claims.types import Found
from kgbuild.core.identity import triple_id
from kgbuild.core.records import Triple
from kgbuild.schema.standard import EITHER_ORDER


def join(open_: Sequence[Triple], *others: Sequence[Triple]) -> list[Triple]:
    """In the document's order. Of two that state one fact in one place, the earlier is kept."""
    joined = list(open_)
    places: dict[object, list[int]] = defaultdict(list)
    for place, triple in enumerate(joined):
        places[_key(triple)].append(place)
    for triple in (triple for group in others for triple in group):
        known = places[_key(triple)]
        twin = next((n for n in reversed(known[-20:]) if _overlap(joined[n], triple)), None)
        if twin is None:
            known.append(len(joined))
            joined.append(triple)
        else:
            joined[twin] = _both(joined[twin], triple)
    return sorted(joined, key=lambda triple: triple.source.start if triple.source else 0)


def outside(structured: Sequence[Triple], found: Sequence[Found]) -> list[Found]:
    """The model guesses at how lines belong together, so it yields where their layout was read."""
    spans = {(triple.source.start, triple.source.end) for triple in structured if triple.source}
    return [
        (unit, claim)
        for unit, claim in found
        if unit.sentences[0].passage is unit.sentences[-1].passage
        or not any(a < unit.sentences[-1].end and unit.sentences[0].start < b for a, b in spans)
    ]


def _key(triple: Triple) -> object:
    ends = triple.subject.casefold(), (triple.object or "").casefold()
    return triple.relation, frozenset(ends) if triple.relation in EITHER_ORDER else ends


def _overlap(first: Triple, second: Triple) -> bool:
    a, b = first.source, second.source
    return bool(a and b and a.start < b.end and b.start < a.end)


def _both(kept: Triple, other: Triple) -> Triple:
    """It is a fact only if both readings say so."""
    labels = {qualifier.label for qualifier in kept.qualifiers}
    hedged = other if kept.fact else kept
    both = replace(
        kept,
        standard=kept.standard or other.standard,
        clear=kept.clear or other.clear,
        ended=kept.ended or other.ended,
        confidence=max(kept.confidence, other.confidence),
        qualifiers=(*kept.qualifiers, *(q for q in other.qualifiers if q.label not in labels)),
        negated=hedged.negated,
        modality=hedged.modality,
        context=hedged.context,
    )
    return replace(both, id=triple_id(both))
