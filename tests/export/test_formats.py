import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
import rdflib
from rdflib import PROV, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from kgbuild import export
from kgbuild.core.errors import UsageError
from kgbuild.graph import GraphOptions
from tests.graph.records import STORY, graph_of, lines, said, written

ENTITY, RELATION, KG = (Namespace(f"urn:kgbuild:{n}/") for n in ("entity", "relation", "vocab"))


@pytest.fixture(scope="module")
def graph():
    return graph_of(*STORY, closure=True)


def parsed(graph, format="ttl"):
    return rdflib.Graph().parse(
        data=written(graph, format), format={"jsonld": "json-ld"}.get(format, format)
    )


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_the_three_rdf_formats_hold_the_same_triples(graph):
    assert set(parsed(graph, "ttl")) == set(parsed(graph, "nt")) == set(parsed(graph, "jsonld"))


def test_only_facts_are_plain_triples_and_values_are_typed_literals(graph):
    rdf = parsed(graph)
    plain = {(s, p, o) for s, p, o in rdf if p.startswith(RELATION)}
    assert (ENTITY["siemens-ag"], RELATION.acquire, ENTITY["keller-optics"]) in plain
    assert (ENTITY["keller-optics"], RELATION.employ, Literal(1200)) in plain
    assert (ENTITY.borel, RELATION.close, Literal(True)) in plain
    assert len(plain) == sum(claim.fact for claim in graph.claims) == 8
    assert (None, RDF.value, Literal("2019-05", datatype=rdflib.XSD.gYearMonth)) in rdf
    assert (None, RDFS.label, Literal("1,200")) not in rdf


def test_a_claim_is_a_statement_with_its_evidence(graph):
    rdf = parsed(graph)
    assert (ENTITY["siemens-ag"], RDF.type, rdflib.SDO.Organization) in rdf
    assert (ENTITY["siemens-ag"], SKOS.altLabel, Literal("Siemens")) in rdf
    rumour = rdf.value(None, RDF.predicate, RELATION.buy)
    assert rdf.value(rumour, RDF.type) == RDF.Statement
    assert str(rdf.value(rumour, KG.modality)) == "reported"
    assert str(rdf.value(rumour, PROV.wasDerivedFrom / PROV.value)) == "Siemens may buy Borel."
    assert len(list(rdf.objects(rdf.value(None, KG.inferred, Literal(True)), KG.premise))) == 2
    assert len(list(rdf.subjects(KG.conflictsWith))) == 2


def test_the_base_is_used_throughout_and_a_schemas_iris_win():
    Path("s.toml").write_text('[relations.acquire]\niri = "https://example.org/terms/buys"\n')
    graph = graph_of(*STORY, base="https://example.org/kg/", schema="s.toml")
    assert b"urn:kgbuild" not in written(graph, "ttl")
    buyer = URIRef("https://example.org/kg/entity/siemens-ag")
    assert (buyer, URIRef("https://example.org/terms/buys"), None) in parsed(graph)


@pytest.mark.parametrize("base", ["", "kg/", "https://example.org/a b/", "https://example.org"])
def test_a_base_must_be_the_start_of_an_iri(base):
    with pytest.raises(UsageError, match="--base"):
        GraphOptions(base=base)


@pytest.mark.parametrize(("format", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_edges_have_unique_ids_and_say_what_they_are(graph, format, read):
    data = written(graph, format)
    ids = [edge.get("id") for edge in ElementTree.fromstring(data).iterfind(".//{*}edge")]
    assert len(set(ids)) == len(ids) == graph.number_of_edges() == 10
    back = read(io.BytesIO(data))
    assert back.nodes["borel"]["attributes"] == "closed in 2021 [entailment 0.42] (a.txt)"
    edges = {data["label"]: data for *_, data in back.edges(data=True)}
    assert {"may buy [reported]", "did not acquire [negated]", "sold small firm to"} < set(edges)
    assert edges["acquired"]["documents"] == "a.txt | b.pdf, page 3"
    assert (edges["acquired"]["evidence_count"], edges["acquired"]["conflict"]) == (2, True)
    assert [(a, b) for a, b, inferred in back.edges(data="inferred") if inferred] == [
        ("keller-optics", "moravia")
    ]


def test_parallel_edges_in_gexf_differ_in_kind():
    sales = [said("Orlin", relation, "Borel") for relation in ("buy", "sue")]
    data = written(graph_of(*sales, said("Orlin", "own", "Borel", modality="reported")), "gexf")
    kinds = [edge.get("kind") for edge in ElementTree.fromstring(data).iterfind(".//{*}edge")]
    assert sorted(kinds) == ["fact", "fact 2", "reported"]


@pytest.mark.parametrize(("flags", "warned"), [([], True), (["--facts-only"], False)])
def test_graphml_warns_when_merging_would_mix_a_fact_with_its_denial(cli, flags, warned):
    run = cli("graph", "-o", "g.graphml", *flags, stdin=lines(STORY))
    assert ("Don't merge" in run.err) == warned


def test_csv_has_a_row_for_each_sentence(graph):
    rows = list(csv.DictReader(io.StringIO(written(graph, "csv").decode("utf-8-sig"))))
    bought = [row for row in rows if row["relation"] == "acquire" and row["fact"] == "true"]
    assert [(r["subject"], r["doc"], r["page"]) for r in bought] == [
        ("Siemens AG", "a.txt", ""),
        ("Siemens AG", "b.pdf", "3"),
    ]
    assert len({row["claim_id"] for row in bought}) == 1
    assert len(rows) == len(STORY) + 1


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1"])
def test_no_cell_is_a_formula(text):
    data = written(graph_of(said(text, text, text, doc=text, context=text)), "csv")
    cells = list(csv.reader(io.StringIO(data.decode())))[1]
    assert f"'{text}" in cells
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


def test_neo4j_gets_two_files_in_which_only_facts_have_plain_types(graph):
    export.save(graph, "g.neo4j")
    nodes, edges = (
        list(csv.DictReader(io.StringIO(Path("g.neo4j", name).read_text(encoding="utf-8"))))
        for name in ("nodes.csv", "relationships.csv")
    )
    labels = {node["id:ID"]: node[":LABEL"] for node in nodes}
    assert labels["ilse-varnholt"] == "Entity;Person"
    assert {edge[end] for edge in edges for end in (":START_ID", ":END_ID")} <= set(labels)
    types = {edge[":TYPE"] for edge in edges if edge[":START_ID"] == "siemens-ag"}
    assert types == {"ACQUIRE", "NOT_ACQUIRE", "REPORTED_BUY"}
