"""Runs the steps that build a graph from triple records."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from kgbuild.core.records import Triple
from kgbuild.graph.aliases import read_aliases
from kgbuild.graph.closure import TRANSITIVE, infer
from kgbuild.graph.conflicts import flag_conflicts
from kgbuild.graph.correcting import merge_relations, promote_nouns, retype, with_additions
from kgbuild.graph.corrections import read_corrections
from kgbuild.graph.entities import Entities, resolve
from kgbuild.graph.folding import fold
from kgbuild.graph.model import KnowledgeGraph, Placed, Statement
from kgbuild.graph.options import GraphOptions, keep
from kgbuild.graph.placing import describe, place, place_as_given
from kgbuild.graph.rebinding import rebound
from kgbuild.graph.rejecting import without_rejected
from kgbuild.graph.relations import orient
from kgbuild.graph.selection import narrowed
from kgbuild.graph.vocabulary import Vocabulary
from kgbuild.schema import general_schema


def build_graph(
    triples: Iterable[Triple], options: GraphOptions, *, trust_ids: bool = False
) -> KnowledgeGraph:
    """With `trust_ids`, records that all have node ids are not resolved again."""
    corrections, vocabulary = read_corrections(options.corrections), Vocabulary.of(options)
    rules = [*read_aliases(options.aliases), *corrections.rules]
    kept = [triple for triple in triples if keep(triple, options)]
    if options.corrections:
        kept = [triple for triple in with_additions(kept, corrections) if keep(triple, options)]
    with _no_collection():
        stated = _distinct(t for t in rebound(kept, rules) if not t.inferred)
        statements = orient(stated, vocabulary.relations, corrections.relations)
        warnings = list(merge_relations(statements, corrections))
        promote_nouns(statements, corrections)
        if trust_ids and not rules and all(map(_has_ids, stated)):
            entities, placed = Entities(), place_as_given(statements)
        else:
            entities = resolve(statements, rules)
            placed = place(statements, entities.nodes)
        describe(placed)
        warnings += retype(placed, corrections)
        placed, unmatched = without_rejected(placed, corrections)
        claims = fold([row for row in placed if options.unclear or row.statement.triple.clear])

        # Inferred records are proved afresh, since their premises may have been edited out.
        earlier = [triple.relation for triple in kept if triple.inferred]
        transitive, unknown = _transitive(options, vocabulary, statements)
        if relations := transitive.union(earlier):
            claims += infer(claims, relations, max(options.closure_limit, len(earlier)))
        flag_conflicts(claims)
        graph = KnowledgeGraph.of(claims)
    graph.placed, graph.vocabulary = _as_read(placed, kept), vocabulary
    graph.doubts, graph.parted = entities.doubts, entities.parted
    graph.warnings = [*entities.warnings, *warnings, *unmatched, *unknown]
    return narrowed(graph, options)


@contextmanager
def _no_collection() -> Iterator[None]:
    """Building makes millions of objects that all live on; searching them for garbage is waste."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This moves them to the oldest generation at once, without three searches on the way.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def _has_ids(triple: Triple) -> bool:
    return bool(triple.subject_id) and (triple.object is None or bool(triple.object_id))


def _distinct(triples: Iterable[Triple]) -> list[Triple]:
    """Each record once, in an order that does not depend on the input's."""
    found: dict[tuple[object, ...], Triple] = {}
    for triple in triples:
        source = triple.source
        key = (
            *((source.doc, source.start, source.end) if source else ("", 0, 0)),
            *(triple.id, triple.subject, triple.relation, triple.object or ""),
            *(triple.modality, triple.negated, triple.standard),
        )
        other = found.setdefault(key, triple)
        if other is not triple and other != triple:
            found[key] = max(other, triple, key=_merit)
    return [found[key] for key in sorted(found)]


def _as_read(placed: Sequence[Placed], triples: Sequence[Triple]) -> list[Placed]:
    """By document, with each one's records in the order that they came."""
    order: dict[str, int] = {}
    for triple in triples:
        order.setdefault(triple.id, len(order))
    return sorted(placed, key=lambda row: (row.statement.doc, order[row.statement.triple.id]))


def _merit(triple: Triple) -> tuple[object, ...]:
    """Of two runs' copies of a record, keep the verified one."""
    return triple.entailment is not None, triple.confidence, repr(triple)


def _transitive(
    options: GraphOptions, vocabulary: Vocabulary, statements: Sequence[Statement]
) -> tuple[set[str], list[str]]:
    """The relations to close over, and a warning for each that was asked for in vain."""
    if not options.infers:
        return set(), []
    asked = {name.strip() for names in options.transitive for name in names.split(",")} - {""}
    keys = {s.triple.relation: s.relation for s in statements if s.relation != s.triple.relation}
    relations = {*TRANSITIVE, *vocabulary.transitive}
    present = {s.relation for s in statements}
    if standard := {s.relation for s in statements if s.triple.standard}:
        relations |= standard & {r.name for r in general_schema().relations if r.transitive}
    warnings = []
    for name in sorted(asked):
        spellings = {name, name.replace(" ", "_")}
        found = (spellings | {keys[s] for s in spellings if s in keys}) & present
        relations |= found
        if not found:
            warnings.append(f"--transitive {name}: no record has that relation")
    return relations, warnings
