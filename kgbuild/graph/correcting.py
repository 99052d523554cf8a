"""Applies the corrections that change records: `add`, `merge` and `retype`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.records import UNNAMED_TYPES, Qualifier, Triple, digest
from kgbuild.core.spelling import Words
from kgbuild.graph.aliases import Selector
from kgbuild.graph.corrections import ClaimLine, Corrections, key_of
from kgbuild.graph.decisions import selects
from kgbuild.graph.entities import best_type
from kgbuild.graph.model import Node, Placed, Statement, Term
from kgbuild.graph.name_parts import name_key
from kgbuild.graph.time import ROLES
from kgbuild.schema import general_schema
from kgbuild.values import value_of
from kgbuild.values.dates import exact_date

ADDED = "corrections"  # the `extractor` of an added record


def with_additions(triples: Sequence[Triple], corrections: Corrections) -> list[Triple]:
    """What this file added on an earlier run is added afresh, so a deleted line takes effect."""
    kept = [
        t
        for t in triples
        if t.extractor != ADDED or t.source is None or t.source.doc != corrections.file
    ]
    types: dict[Words, Counter[str]] = defaultdict(Counter)
    for triple in kept if corrections.added else ():
        types[name_key(triple.subject)][triple.subject_type] += 1
        if triple.object:
            types[name_key(triple.object)][triple.object_type or "OTHER"] += 1
    return [*kept, *(_added(line, types) for line in corrections.added)]


def _added(line: ClaimLine, types: dict[Words, Counter[str]]) -> Triple:
    key = key_of(line.relation)
    standard = next((r for r in general_schema().relations if r.name == key), None)

    def type_of(name: Selector, allowed: Sequence[str] = (), default: str = "OTHER") -> str:
        if name.type or (known := types.get(name_key(name.name))):
            return name.type or best_type(known or Counter())
        return "DATE" if exact_date(name.name, "en") else next(iter(allowed), default)

    def qualifier(role: str, label: str) -> Qualifier:
        kind = "DATE" if role in ROLES else "NUMBER" if role in ("amount", "share") else None
        kind = kind or type_of(Selector(label), default="ORG" if role == "from" else "CONCEPT")
        value, unit = value_of(label, kind, "en")
        return Qualifier(role, label, kind, label, value=value, unit=unit)

    source, target = line.source, line.object
    for note in line.values("note"):
        if (offset := line.source.text.find(note)) >= 0:
            start = line.source.start + offset
            source = replace(source, start=start, end=start + len(note), text=note)
    return Triple(
        id=digest(ADDED, line.subject.name, key, target and target.name, line.more),
        subject=line.subject.name,
        predicate=key.replace("_", " "),
        object=target.name if target else None,
        relation=key,
        subject_type=type_of(line.subject, standard.subject_types if standard else ()),
        object_type=type_of(target, standard.object_types if standard else ()) if target else None,
        subject_text=line.subject.name,
        object_text=target.name if target else None,
        source=source,
        confidence=1.0,
        qualifiers=tuple(qualifier(role, label) for role, label in line.more if role != "note"),
        via=None,
        extractor=ADDED,
        standard=bool(standard and target),
    )


def merge_relations(statements: Sequence[Statement], corrections: Corrections) -> Iterator[str]:
    """Rewrites the records too, so that JSONL has the new key. Gives the warnings."""
    merged = corrections.relations
    unused = dict(merged)
    vocabulary = {relation.name for relation in general_schema().relations} if merged else set()
    for statement in statements if merged else ():
        if (old := statement.relation) in merged:
            unused.pop(old, None)
            key = statement.relation = corrections.final(old)
            if statement.swapped:
                statement.triple = replace(statement.triple, lemma=key, voice="passive")
            else:
                named = sum(end.type not in UNNAMED_TYPES for end in statement.ends()) == 2
                standard = key in vocabulary and (named or statement.triple.standard)
                changes = {"relation": key, "standard": standard, "lemma": None, "voice": None}
                statement.triple = replace(statement.triple, **changes)  # type: ignore[arg-type]
    targets = {key for _, key in merged.values()}
    for key, (place, _) in unused.items():
        if key not in targets:
            yield f"{place}: no record has the relation {key}"


def promote_nouns(statements: Sequence[Statement], corrections: Corrections) -> None:
    """A retyped common noun is a name from the start, so that it is merged like one."""
    wanted = {name_key(name.name): (name, kind) for _, name, kind in corrections.types}

    def promoted(end: Term) -> Term:
        name, kind = wanted.get(name_key(end.label), (None, ""))
        meant = name and end.type in UNNAMED_TYPES and selects(name, "", end.type)
        return end._replace(type=kind) if meant else end

    for statement in statements if wanted else ():
        statement.head = promoted(statement.head)
        statement.tail = statement.tail and promoted(statement.tail)


def retype(placed: Sequence[Placed], corrections: Corrections) -> Iterator[str]:
    """Gives the nodes and their records the new types. Gives the warnings."""
    if not corrections.types:
        return
    named: dict[Words, dict[Node, None]] = defaultdict(dict)
    for row in placed:
        for node in filter(None, (row.subject, row.object, *(d.node for d in row.details))):
            for label in (node.label, *node.aliases):
                named[name_key(label)][node] = None
    changed: dict[Node, str] = {}
    for place, name, kind in corrections.types:
        nodes = list(named[name_key(name.name)])
        found = [node for node in nodes if selects(name, "", node.type)]
        if not found and not any(node.type == kind for node in nodes):
            yield f"{place}: no record names {name}"
        changed |= dict.fromkeys(found or [node for node in nodes if node.type == kind], kind)
    for node, kind in changed.items():
        node.type = kind
    for row in placed:
        _copy_types(row, changed)


def _copy_types(row: Placed, changed: dict[Node, str]) -> None:
    types: dict[Node | None, str] = {
        node: changed[node]
        for node in (row.subject, row.object, *(detail.node for detail in row.details))
        if node is not None and node in changed
    }
    if not types:
        return
    triple = row.statement.triple
    subject, target = row.own_ends()
    row.details = tuple(d._replace(type=types.get(d.node, d.type)) for d in row.details)
    row.statement.triple = replace(
        triple,
        subject_type=types.get(subject, triple.subject_type),
        object_type=types.get(target, triple.object_type),
        qualifiers=tuple(
            replace(q, type=types.get(d.node, q.type))
            for q, d in zip(triple.qualifiers, row.details, strict=True)
        ),
    )
