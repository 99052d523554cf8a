"""The tables of an index, and the stored form of a node and a claim in them."""

import io
import json
import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.records import Qualifier, Source, Triple
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node
from kgbuild.graph.time import Period
from kgbuild.query.spellings import keys_of, words_of

_SCHEMA = """
CREATE TABLE nodes (number INTEGER PRIMARY KEY, id TEXT, named INTEGER, fields TEXT);
CREATE INDEX ids ON nodes (id);
CREATE TABLE names (key TEXT, node INTEGER, PRIMARY KEY (key, node)) WITHOUT ROWID;
CREATE TABLE words (word TEXT, node INTEGER, PRIMARY KEY (word, node)) WITHOUT ROWID;
CREATE TABLE claims (number INTEGER PRIMARY KEY, day TEXT, fields BLOB);
CREATE TABLE links (node INTEGER, claim INTEGER, other INTEGER, fact INTEGER, kind TEXT,
                    PRIMARY KEY (node, claim, other)) WITHOUT ROWID;
CREATE VIRTUAL TABLE sentences
    USING fts5(text, content='', tokenize='unicode61 remove_diacritics 2');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT);
"""
_CLAIM_FIELDS = [field.name for field in fields(Claim)]
_NODE_FIELDS = [field.name for field in fields(Node)]
_STORED = {kind.__name__: kind for kind in (Triple, Source, Qualifier, Claim, Detail, Node, Period)}


def filled(graph: KnowledgeGraph, notes: Mapping[str, object]) -> sqlite3.Connection:
    """A database in memory. The most mentioned nodes have the lowest numbers."""
    found = {node for claim in graph.claims for node in _nodes_in(claim)}
    nodes = {node: n for n, node in enumerate(sorted(found, key=lambda n: (-n.mentions, n.id)))}
    claims = list(enumerate(graph.claims))
    dumper = _Dumper({id(node): ~n for node, n in nodes.items()} | {id(c): n for n, c in claims})
    words = sorted((storable(word), n) for node, n in nodes.items() for word in words_of(node))
    notes = {**notes, "words": sorted({word for word, _ in words if len(word) > 2})}
    rows: dict[str, Iterable[Any]] = {
        "nodes VALUES (?, ?, ?, ?)": (_node_row(n, node) for node, n in nodes.items()),
        "names VALUES (?, ?)": (
            (storable(k), n) for node, n in nodes.items() for k in keys_of(node)
        ),
        "words VALUES (?, ?)": words,
        "claims VALUES (?, ?, ?)": ((n, day_of(c), dumper.dumps(c)) for n, c in claims),
        "links VALUES (?, ?, ?, ?, ?)": sorted(
            row for n, c in claims for row in _links(n, c, nodes)
        ),
        "sentences (rowid, text) VALUES (?, ?)": ((n, storable(_quoted(c))) for n, c in claims),
        "notes VALUES (?, ?)": ((key, json.dumps(value)) for key, value in notes.items()),
    }
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.executescript(_SCHEMA)
    with connection:
        for table, values in rows.items():
            connection.executemany(f"INSERT OR IGNORE INTO {table}", values)
    return connection


def read_node(stored: str) -> Node:
    id_, label, type_, aliases, *rest = json.loads(stored)
    return Node(id_, label, type_, tuple(aliases), *rest)


def fill_claim(claim: Claim, stored: bytes, refer: Callable[[int], object]) -> None:
    """`refer` gives the claim with a number, or for `~number` the node."""
    for name, value in zip(_CLAIM_FIELDS, _Loader(stored, refer).load(), strict=True):
        setattr(claim, name, value)


def day_of(claim: Claim) -> str | None:
    """Where a claim stands in a timeline."""
    return claim.start or claim.date or claim.end


def _nodes_in(claim: Claim) -> Iterator[Node]:
    """With those of its wordings: the contract, in "awarded a contract to Orlin"."""
    return (node for said in (claim, *claim.wordings) for node in said.nodes())


def _node_row(number: int, node: Node) -> tuple[object, ...]:
    stored = json.dumps([getattr(node, name) for name in _NODE_FIELDS])
    return number, storable(node.id), node.named, stored


def _links(number: int, claim: Claim, nodes: Mapping[Node, int]) -> Iterator[tuple[Any, ...]]:
    """From each node to each other one. A claim with only one links it to itself."""
    own = list(claim.nodes())
    for node in set(_nodes_in(claim)):
        others = [other for other in own if other is not node and node in own]
        for other in others or [node]:
            yield (
                nodes[node],
                number,
                nodes[other],
                claim.fact,
                "NAME" if other.named else other.type,
            )


def _quoted(claim: Claim) -> str:
    """Its best sentences, and the names that they may only refer to."""
    texts = [source.text for source, _ in claim.quotations()[:3]]
    return " ".join([*texts, *(node.label for node in claim.nodes() if node.named)])


def storable(text: str) -> str:
    """SQLite refuses lone surrogates."""
    return text if text.isascii() else text.encode(errors="replace").decode()


class _Loader(pickle.Unpickler):
    """Makes nothing but the graph's own records, whatever the file holds."""

    def __init__(self, data: bytes, refer: Callable[[int], object]) -> None:
        super().__init__(io.BytesIO(data))
        self._refer = refer

    def persistent_load(self, pid: int) -> object:
        return self._refer(pid)

    def find_class(self, module: str, name: str) -> Any:
        if name in _STORED:
            return _STORED[name]
        raise KgbuildError("the graph's index is damaged; run: kgbuild cache clear")


class _Dumper(pickle.Pickler):
    """Writes a node as a negative number, and another claim as its own number."""

    def __init__(self, references: dict[int, int]) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file)
        self._references = references

    def persistent_id(self, obj: object) -> int | None:
        return self._references.get(id(obj))

    def dumps(self, claim: Claim) -> bytes:
        self._file.seek(0)
        self._file.truncate()
        self.clear_memo()
        self.dump([getattr(claim, name) for name in _CLAIM_FIELDS])
        return self._file.getvalue()
