"""Standard claims in RDF, and reading RDF back."""

from dataclasses import replace
from pathlib import Path

import pytest
from rdflib import OWL, Namespace, URIRef

from kgbuild import export
from kgbuild.export.graph_file import GraphFile
from kgbuild.graph import GraphOptions
from tests.graph.records import STORY, graph_of, one_sentence, said, standard, written

ENTITY, RELATION = (Namespace(f"urn:kgbuild:{name}/") for name in ("entity", "relation"))
WDT = Namespace("http://www.wikidata.org/prop/direct/")
ANNA = "Anna Roth/PERSON"

RECORDS = (
    *one_sentence(said(ANNA, "found", "Orlin"), standard("Orlin", "founded_by", ANNA)),
    *one_sentence(
        said(ANNA, "serve_as", "President/CONCEPT", of_="Orlin", proposition="Anna serves."),
        standard(ANNA, "leads", "Orlin", title_="President", start_="2015/DATE", ended=True),
    ),
    *one_sentence(
        said("Orlin", "buy", "Lund", for_="€2,5 Mio./NUMBER", lang="de"),
        standard("Orlin", "acquired", "Lund", date_="Mai 2019/DATE", lang="de"),
    ),
    standard("Orlin", "merged_with", "Keel"),
    standard("Basko", "invested_in", "Keel"),
    replace(said("it/UNRESOLVED", "sue", "Keel"), clear=False),
)


def test_rdf_has_both_predicates_and_their_equivalents():
    rdf = export.to_rdflib(graph_of(*RECORDS))
    assert {
        (ENTITY["anna-roth"], RELATION.found, ENTITY.orlin),
        (ENTITY.orlin, RELATION.founded_by, ENTITY["anna-roth"]),
        (ENTITY.orlin, RELATION.merged_with, ENTITY.keel),
        (ENTITY.keel, RELATION.merged_with, ENTITY.orlin),
        (RELATION.founded_by, OWL.equivalentProperty, WDT.P112),
        (RELATION.founded_by, OWL.equivalentProperty, URIRef("https://schema.org/founder")),
        (RELATION.invested_in, OWL.inverseOf, WDT.P1951),
    } <= set(rdf)
    [row] = rdf.query("SELECT ?d { [] rdf:predicate relation:leads; kg:startDate ?d }")
    assert str(row.d) == "2015"


def summary(graph):
    return sorted(
        (
            *(claim.id, str(claim), claim.keys, repr(claim.period), claim.confidence, claim.clear),
            [(detail.value, detail.unit) for detail in claim.details],
            [(t.id, t.proposition, t.source, t.standard) for t in claim.evidence],
            sorted(other.id for other in (*claim.conflicts, *claim.premises)),
        )
        for claim in graph.claims
    )


@pytest.mark.parametrize("format", ["ttl", "nt", "jsonld"])
@pytest.mark.parametrize("schema", [None, "general"])
def test_rdf_reads_back_whole(format, schema):
    graph = graph_of(*RECORDS, *STORY, closure=True, unclear=True, schema=schema)
    Path(f"g.{format}").write_bytes(written(graph, format))
    back = GraphFile(f"g.{format}").graph(GraphOptions(unclear=True))
    assert summary(back) == summary(graph)
    assert {r.id for r in back.records()} == {r.id for r in graph.records()}
    assert set(export.to_rdflib(back).predicates()) == set(export.to_rdflib(graph).predicates())


def test_a_stored_rdf_graph_can_be_narrowed():
    Path("g.ttl").write_bytes(written(graph_of(*RECORDS, unclear=True), "ttl"))
    graph = GraphFile("g.ttl").graph(GraphOptions(as_of="2018", around="Keel", hops=2))
    assert {c.standard for c in graph.claims} == {"merged_with", "invested_in", "founded_by"}
