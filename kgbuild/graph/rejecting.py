"""Applies the `reject` lines of a corrections file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.spelling import Words, words
from kgbuild.graph.aliases import Selector
from kgbuild.graph.correcting import ADDED
from kgbuild.graph.corrections import ClaimLine, Corrections, key_of
from kgbuild.graph.decisions import selects
from kgbuild.graph.folding import fold
from kgbuild.graph.model import Claim, Node, Placed
from kgbuild.graph.name_parts import name_key
from kgbuild.schema.standard import EITHER_ORDER

Form = tuple[Node | None, str, Node | None]


def without_rejected(
    placed: Sequence[Placed], corrections: Corrections
) -> tuple[list[Placed], list[str]]:
    """The rows that are left, and a warning for each line that matched nothing."""
    if not corrections.rejected:
        return list(placed), []
    found = [row for row in placed if row.statement.triple.extractor != ADDED]
    fold(found)
    rows: dict[Claim, list[Placed]] = defaultdict(list)
    for row in found:
        if row.claim:
            rows[row.claim].append(row)
            row.claim = None
    touching: dict[Words, dict[Claim, None]] = defaultdict(dict)
    for claim, own in rows.items():
        for node in {node for row in own for node in (row.subject, row.object) if node}:
            for name in _names(node):
                touching[name][claim] = None
    struck, warnings = set(), []
    for line in corrections.rejected:
        key, docs = corrections.final(key_of(line.relation)), line.values("doc")
        hit = [
            row
            for claim in touching[name_key(line.subject.name)]
            if _matches(line, key, claim, rows[claim])
            for row in rows[claim]
            if not docs or row.statement.doc in docs
        ]
        struck.update(hit)
        if not hit:
            warnings.append(f"{line.place}: no claim matches: {line.source.text.strip()}")
    return [row for row in placed if row not in struck], warnings


def _names(node: Node) -> set[Words]:
    return {name_key(name) for name in (node.id, node.label, *node.aliases)}


def _is(name: Selector | None, node: Node | None) -> bool:
    if name is None or node is None:
        return name is None and node is None
    return name_key(name.name) in _names(node) and selects(name, "", node.type)


def _forms(claim: Claim, rows: Sequence[Placed]) -> Iterator[Form]:
    """As the graph shows it, and as each record has it: new documents may change the first."""
    for key in filter(None, (claim.relation, claim.standard, claim.wording)):
        yield claim.subject, key, claim.object
        if claim.standard in EITHER_ORDER:
            yield claim.object, key, claim.subject
    for row in rows:
        triple, (subject, target) = row.statement.triple, row.own_ends()
        yield row.subject, row.statement.relation, row.object
        yield from ((subject, key, target) for key in (triple.relation, triple.predicate))
        if triple.lemma and triple.voice == "passive":
            yield target, triple.lemma, subject


def _matches(line: ClaimLine, relation: str, claim: Claim, rows: Sequence[Placed]) -> bool:
    stances = [set(stance.replace(",", " ").split()) for stance in line.values("stance")]
    if (set(claim.hedges) or {"fact"}) not in stances if stances else claim.negated:
        return False
    details = [*claim.details, *(detail for row in rows for detail in row.details)]
    said = {words(text) for detail in details for text in (str(detail), detail.label)}
    wanted = words(key_of(relation).replace("_", " "))
    return all(words(text) in said for text in line.values("with")) and any(
        words(key.replace("_", " ")) == wanted and _is(line.subject, a) and _is(line.object, b)
        for a, key, b in _forms(claim, rows)
    )
