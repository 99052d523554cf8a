"""CSV for spreadsheets, and the two files of Neo4j's importer."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import atomic
from kgbuild.core.records import Triple
from kgbuild.export.attributes import (
    EDGE_COLUMNS,
    NODE_COLUMNS,
    Scalar,
    edge_values,
    node_values,
    open_relations,
)
from kgbuild.graph.model import Claim, Edge, KnowledgeGraph

_COLUMNS = (
    "claim_id", "subject", "relation", "object", "qualifiers", "fact", "negated", "modality",
    "context", "conflict", "inferred", "confidence", "entailment", "doc", "page", "sentence",
    "predicate", "subject_type", "object_type", "subject_id", "object_id", "triple_id", "premises",
    "start", "end", "proposition", "standard", "open_relations", "start_date", "end_date", "date",
    "ended", "clear",
)  # fmt: skip
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?")


def inert(text: str) -> str:
    """A cell that a spreadsheet shows as text instead of running it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def write_rows(rows: Iterable[Sequence[str]], file: BinaryIO, newline: str = "\r\n") -> None:
    def write(line: str) -> None:
        file.write((line.removesuffix("\r\n") + newline).encode())

    csv.writer(SimpleNamespace(write=write)).writerows(rows)


def cell(value: Scalar) -> str:
    if isinstance(value, str):
        return _CONTROLS.sub("\ufffd", value)
    return "" if value is None else str(value).lower()


def write_csv(graph: KnowledgeGraph, file: BinaryIO) -> None:
    """One row for each sentence that states a claim."""
    file.write("\ufeff".encode())  # without it, Excel misreads every accent
    write_rows([_COLUMNS], file)
    rows = (_row(claim, records) for claim in graph.claims for records in _by_sentence(claim))
    write_rows(([inert(cell(value)) for value in row] for row in rows), file)


def _by_sentence(claim: Claim) -> Iterable[list[Triple]]:
    found: dict[object, list[Triple]] = {}
    for triple in claim.evidence:
        source = triple.source
        key = source and (source.doc, source.start, source.end, source.text)
        found.setdefault(key, []).append(triple)
    return [records for key, records in found.items() if key] or found.values()


def _row(claim: Claim, records: list[Triple]) -> tuple[Scalar, ...]:
    triple = records[0]
    subject, target, source = claim.subject, claim.object, triple.source
    return (
        *(claim.id, subject.label, claim.relation, target.label if target else None),
        " | ".join(f"{q.role} {q.label}" if q.role else q.label for q in triple.qualifiers),
        *(claim.fact, claim.negated, claim.modality, claim.context),
        *(bool(claim.conflicts), claim.inferred, triple.confidence, triple.entailment),
        *((source.doc, source.page, source.text) if source else (None, None, None)),
        *(claim.wording, subject.type, target.type if target else None),
        *(subject.id, target.id if target else None, triple.id, " ".join(triple.premises)),
        *((source.start, source.end) if source else (None, None)),
        next((t.proposition for t in records if t.proposition), None),
        *(claim.standard, open_relations(claim)),
        *(claim.start, claim.end, claim.date, claim.ended, claim.clear),
    )


def save_neo4j(graph: KnowledgeGraph, folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise KgbuildError(f"cannot write {folder}: {error.strerror}") from error
    with atomic(folder / "nodes.csv") as nodes, atomic(folder / "relationships.csv") as edges:
        write_rows(_one_line(_neo4j_nodes(graph)), nodes, "\n")
        nodes.flush()  # so that a full disk is met before either file is replaced
        write_rows(_one_line(_neo4j_edges(graph)), edges, "\n")


def _one_line(rows: Iterable[Sequence[Scalar]]) -> Iterator[list[str]]:
    """The importer refuses line breaks in a field unless it is told to expect them."""
    return ([" ".join(cell(value).splitlines()) for value in row] for row in rows)


def _header(columns: dict[str, str]) -> list[str]:
    return [name if kind == "string" else f"{name}:{kind}" for name, kind in columns.items()]


def _neo4j_nodes(graph: KnowledgeGraph) -> Iterator[Sequence[Scalar]]:
    yield "id:ID", *_header(NODE_COLUMNS), ":LABEL"
    for node in graph.members.values():
        kind = _identifier(node.type).title().replace("_", "")
        yield node.id, *node_values(graph, node), f"Entity;{kind}" if node.named else kind


def _neo4j_edges(graph: KnowledgeGraph) -> Iterator[Sequence[Scalar]]:
    yield ":START_ID", ":END_ID", ":TYPE", *_header(EDGE_COLUMNS)
    for edge in graph.links():
        yield edge.claim.subject.id, edge.target.id, _neo4j_type(edge), *edge_values(edge)


def _neo4j_type(edge: Edge) -> str:
    """`-[:ACQUIRE]->` matches only facts; a denial is `REPORTED_NOT_ACQUIRE`."""
    hedges = ["not" if hedge == "negated" else hedge for hedge in edge.claim.hedges]
    return "_".join([*hedges, *map(_identifier, edge.relation.split("/"))]).upper()


def _identifier(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text)) or "other"
