"""A graph in SQLite, so that a question reads only the claims that it needs."""

import copy
import json
import sqlite3
from collections.abc import Collection, Iterable
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.graph.model import Claim, KnowledgeGraph, Node
from kgbuild.graph.selection import holds_at
from kgbuild.query.index_tables import fill_claim, filled, read_node, storable

_EACH = "(SELECT value FROM json_each(?))"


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
        return cls(filled(graph, notes), graph)

    def narrowed(self, as_of: str | None = None, facts_only: bool = False) -> "Index":
        """The same index without the claims that fail these filters."""
        view = copy.copy(self)
        view.as_of, view.facts_only = as_of or self.as_of, facts_only or self.facts_only
        return view

    def note(self, key: str) -> Any:
        return json.loads(self._column("SELECT value FROM notes WHERE key = ?", key)[0])

    def with_id(self, id_: str) -> list[Node]:
        return self._nodes_at(self._column("SELECT number FROM nodes WHERE id = ?", storable(id_)))

    def with_key(self, key: str) -> list[Node]:
        return self._nodes_at(self._column("SELECT node FROM names WHERE key = ?", storable(key)))

    def with_words(self, parts: Collection[str], most: int) -> list[Node]:
        """The nodes whose names have all of these words; named ones first."""
        query = f"""SELECT node FROM words JOIN nodes ON number = node WHERE word IN {_EACH}
                    GROUP BY node HAVING count(*) = ? ORDER BY named DESC, node LIMIT ?"""
        distinct = sorted(set(map(storable, parts)))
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
            self._nodes[number] = read_node(stored)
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
            fill_claim(self._claims[number], stored, refer)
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
