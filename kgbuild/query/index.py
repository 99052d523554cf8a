"""A graph in SQLite, so that a question reads only the claims that it needs."""

import copy
import io
import json
import pickle
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import fields
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.records import Qualifier, Source, Triple
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node
from kgbuild.graph.selection import holds_at
from kgbuild.graph.time import Period
from kgbuild.query.spellings import keys_of, words_of

_SCHEMA = """
CREATE TABLE nodes (number INTEGER PRIMARY KEY, id TEXT UNIQUE, named INTEGER, fields TEXT);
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
_EACH = "(SELECT value FROM json_each(?))"
_STORED = {kind.__name__: kind for kind in (Triple, Source, Qualifier, Claim, Detail, Node, Period)}


class Index:
    """Looks up nodes by name and claims by node. Each is made once, so `is` compares them."""

    def __init__(self, connection: sqlite3.Connection, graph: KnowledgeGraph | None = None) -> None:
        self.connection = connection
        self.graph = graph  # only when the index was built just now
        self.as_of: str | None = None
        self.facts_only = False
        self._nodes: dict[int, Node] = {}
        self._numbers: dict[Node, int] = {}
        self._claims: dict[int, Claim] = {}

    @classmethod
    def of(cls, graph: KnowledgeGraph, **notes: object) -> "Index":
        """An index in memory. `notes` are kept with it, as JSON."""
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        connection.executescript(_SCHEMA)
        with connection:
            for table, rows in _rows(graph, notes):
                connection.executemany(f"INSERT OR IGNORE INTO {table}", rows)
        return cls(connection, graph)

    def narrowed(self, as_of: str | None = None, facts_only: bool = False) -> "Index":
        """The same index without the claims that fail these filters."""
        view = copy.copy(self)
        view.as_of, view.facts_only = as_of or self.as_of, facts_only or self.facts_only
        return view

    def note(self, key: str) -> Any:
        return json.loads(self._column("SELECT value FROM notes WHERE key = ?", key)[0])

    def with_id(self, id_: str) -> list[Node]:
        return self._nodes_at(self._column("SELECT number FROM nodes WHERE id = ?", _safe(id_)))

    def with_key(self, key: str) -> list[Node]:
        return self._nodes_at(self._column("SELECT node FROM names WHERE key = ?", _safe(key)))

    def with_words(self, parts: Collection[str], most: int) -> list[Node]:
        """The nodes whose names have all of these words; named ones first."""
        query = f"""SELECT node FROM words JOIN nodes ON number = node WHERE word IN {_EACH}
                    GROUP BY node HAVING count(*) = ? ORDER BY named DESC, node LIMIT ?"""
        distinct = sorted(set(map(_safe, parts)))
        return self._nodes_at(self._column(query, json.dumps(distinct), len(distinct), most))

    def claims_of(self, node: Node) -> list[Claim]:
        query = "SELECT DISTINCT claim FROM links WHERE node = ?"
        return self.claims(self._column(query, self._numbers[node]))

    def dated(self) -> list[Claim]:
        return self.claims(self._column("SELECT number FROM claims WHERE day IS NOT NULL"))

    def quoting(self, search: str, most: int) -> list[Claim]:
        """The claims whose sentences best match a full-text search."""
        query = "SELECT rowid FROM sentences WHERE sentences MATCH ? ORDER BY rank LIMIT ?"
        return self.claims(self._column(query, search, most))

    def number(self, node: Node) -> int:
        return self._numbers[node]

    def node(self, number: int) -> Node:
        if number not in self._nodes:
            [stored] = self._column("SELECT fields FROM nodes WHERE number = ?", number)
            id_, label, type_, aliases, *rest = json.loads(stored)
            self._nodes[number] = Node(id_, label, type_, tuple(aliases), *rest)
            self._numbers[self._nodes[number]] = number
        return self._nodes[number]

    def links(self, nodes: Iterable[int]) -> list[tuple[int, int, int, str]]:
        """From these nodes: the node, a claim, another of its nodes, and that one's kind.

        All are numbers, so that a search for paths loads no claim that it does not use.
        """
        query = f"SELECT node, claim, other, kind FROM links WHERE node IN {_EACH} AND fact >= ?"
        rows = self._run(query, json.dumps(list(nodes)), self.facts_only)
        return [row for row in rows if self.claims([row[1]])] if self.as_of else rows

    def claims(self, numbers: Iterable[int]) -> list[Claim]:
        """Those of them that pass the filters."""
        unfilled: list[int] = []

        def refer(reference: int) -> Node | Claim:
            if reference < 0:
                return self.node(~reference)
            if reference not in self._claims:  # claims refer to each other, so fill it in later
                self._claims[reference] = object.__new__(Claim)
                unfilled.append(reference)
            return self._claims[reference]

        found: list[Any] = list(map(refer, numbers))
        while unfilled:
            number = unfilled.pop()
            [stored] = self._column("SELECT fields FROM claims WHERE number = ?", number)
            for name, value in zip(_CLAIM_FIELDS, _Loader(stored, refer).load(), strict=True):
                setattr(self._claims[number], name, value)
        return [
            claim
            for claim in found
            if claim.fact or not self.facts_only
            if not self.as_of or holds_at(claim, self.as_of)
        ]

    def _nodes_at(self, numbers: Iterable[int]) -> list[Node]:
        return [self.node(number) for number in numbers]

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._run(query, *values)]

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise KgbuildError(
                f"the graph's index cannot be read ({error}); run: kgbuild cache clear"
            ) from error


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


def _rows(graph: KnowledgeGraph, notes: dict[str, object]) -> Iterator[tuple[str, Iterable[Any]]]:
    """Each table with its rows. The most mentioned nodes have the lowest numbers."""
    found = {node: None for claim in graph.claims for node in claim.nodes()}
    nodes = {node: n for n, node in enumerate(sorted(found, key=lambda n: (-n.mentions, n.id)))}
    claims = list(enumerate(graph.claims))
    references = {id(node): ~n for node, n in nodes.items()} | {id(c): n for n, c in claims}
    dumper = _Dumper(references)
    words = [(_safe(word), n) for node, n in nodes.items() for word in words_of(node)]
    yield (
        "nodes VALUES (?, ?, ?, ?)",
        (
            (n, _safe(node.id), node.named, json.dumps(_fields_of(node)))
            for node, n in nodes.items()
        ),
    )
    yield "names VALUES (?, ?)", ((_safe(k), n) for node, n in nodes.items() for k in keys_of(node))
    yield "words VALUES (?, ?)", sorted(words)
    yield "claims VALUES (?, ?, ?)", ((n, day_of(c), dumper.dumps(c)) for n, c in claims)
    yield (
        "links VALUES (?, ?, ?, ?, ?)",
        sorted(
            (nodes[node], n, nodes[other], claim.fact, "NAME" if other.named else other.type)
            for n, claim in claims
            for node in claim.nodes()
            for other in [end for end in claim.nodes() if end is not node] or [node]
        ),
    )
    yield "sentences (rowid, text) VALUES (?, ?)", ((n, _safe(_quoted(c))) for n, c in claims)
    notes = notes | {"words": sorted({word for word, _ in words if len(word) > 2})}
    yield "notes VALUES (?, ?)", ((key, json.dumps(value)) for key, value in notes.items())


def _fields_of(node: Node) -> list[object]:
    return [getattr(node, name) for name in Node.__slots__]


def day_of(claim: Claim) -> str | None:
    """Where a claim stands in a timeline."""
    return claim.start or claim.date or claim.end


def _quoted(claim: Claim) -> str:
    """Its best sentences, and the names that they may only refer to."""
    texts = [source.text for source, _ in claim.quotations()[:3]]
    return " ".join([*texts, *(node.label for node in claim.nodes() if node.named)])


def _safe(text: str) -> str:
    """SQLite refuses lone surrogates."""
    return text if text.isascii() else text.encode(errors="replace").decode()
