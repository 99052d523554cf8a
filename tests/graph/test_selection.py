from dataclasses import replace

import pytest

from kgbuild.core.errors import KgbuildError
from kgbuild.graph.selection import subgraph
from tests.graph.records import STORY, graph_of, said

CHAIN = (
    said("Anna Roth/PERSON", "found", "Orlin Group"),
    said("Orlin Group", "sell", "lithium/CONCEPT", to_="Borel"),
    said("Borel", "sue", "Keel"),
    said("Lund", "mine", "lithium/CONCEPT"),
)


@pytest.mark.parametrize(
    ("name", "hops", "relations"),
    [
        ("Anna Roth", 1, "found"),
        ("roth", 2, "found sell"),
        ("anna-roth", 9, "found sell sue"),
        ("Borel", 1, "sell sue"),
    ],
)
def test_a_neighbourhood_runs_through_named_entities(name, hops, relations):
    graph = graph_of(*CHAIN, around=name, hops=hops)
    assert " ".join(sorted(record.relation for record in graph.records())) == relations


def test_an_unknown_name_is_an_error():
    with pytest.raises(KgbuildError, match='no entity named "Tessen"'):
        graph_of(*CHAIN, around="Tessen")


def test_a_subgraph_has_its_premises_and_contradictions_and_leaves_the_graph_alone():
    first = replace(STORY[0], source=replace(STORY[0].source, before="Elsewhere."))
    graph = graph_of(first, *STORY[1:], closure=True)
    chosen = [c for c in graph.claims if c.inferred or (c.fact and c.relation == "acquire")]
    part = subgraph(graph, chosen)
    assert len(part.claims) == 5
    assert not any(record.source and record.source.before for record in part.records())
    assert any(record.source and record.source.before for record in graph.records())
