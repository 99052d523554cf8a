import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.schema import EntityType, Relation, Schema, general_schema, load_schema, read_schema
from kgbuild.schema.model import BUILT_IN_TYPES
from kgbuild.schema.ontology import read_turtle
from kgbuild.schema.toml_yaml import read_toml, read_yaml

TOML = """
[relations.unit_of]
description = "a larger firm owns it"
examples = ["is a branch of"]
subject_types = ["Firm"]
object_types = ["Firm", "PERSON"]
iri = "https://example.org/unitOf"
transitive = true

[types.Firm]
parent = "Organization"
iri = "https://example.org/Firm"
"""
YAML = """
relations:
  - name: unit_of
    description: a larger firm owns it
    examples: is a branch of
    subject: Firm
    object: [Firm, PERSON]
    iri: https://example.org/unitOf
    transitive: yes
types:
  Firm: {parent: Organization, iri: "https://example.org/Firm"}
"""
PREFIXES = """@prefix : <https://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
TURTLE = f"""{PREFIXES}
:unitOf a owl:TransitiveProperty ; rdfs:label "unit_of" ; rdfs:comment "a larger firm owns it" ;
    skos:example "is a branch of" ; rdfs:domain :Firm ;
    rdfs:range [ owl:unionOf (:Firm :PERSON) ] .
:Firm a owl:Class ; rdfs:subClassOf <https://schema.org/Organization> .
"""
EXPECTED = Schema(
    (
        Relation(
            "unit_of",
            "a larger firm owns it",
            ("is a branch of",),
            ("Firm",),
            ("Firm", "PERSON"),
            "https://example.org/unitOf",
            transitive=True,
        ),
    ),
    (EntityType("Firm", "", "Organization", "https://example.org/Firm"),),
)


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_schema(name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("s.toml", TOML), ("s.yml", YAML), ("s.ttl", TURTLE)])
def test_the_three_formats_say_the_same(read, name, text, encoding):
    assert read(name, text.replace("\n", "\r\n").encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.toml", 'relations = ["on", "no"]'),
        ("s.toml", '[[relation]]\nname = "on"\n[[relation]]\nname = "no"'),
        ("s.yaml", "- on\n- no"),
        ("s.yaml", "relations:\n  on:\n  no:"),
        ("s.json", '{"relations": ["on", "no"]}'),
    ],
)
def test_names_alone_are_enough(read, name, text):
    assert read(name, text).relations == (Relation("on"), Relation("no"))


def test_an_ontology_without_labels_is_named_by_its_iris(read):
    body = """:bornOn rdfs:domain owl:Thing ; rdfs:range xsd:date .
    :a a owl:ObjectProperty ; rdfs:label "gründete"@de, "founded"@en ."""
    born, founded = read("s.ttl", PREFIXES + body).relations
    assert (born.name, born.words, born.subject_types) == ("bornOn", "born on", ())
    assert Schema(()).allows(born.object_types, "DATE")
    assert (founded.name, founded.examples) == ("founded", ("gründete",))


def test_properties_with_one_label_stay_apart(read):
    body = "".join(f':{name} a owl:ObjectProperty ; rdfs:label "in" .' for name in ("at", "near"))
    assert [r.name for r in read("s.ttl", PREFIXES + body).relations] == ["at", "near"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.toml", "[relations.a]\n\ndescription = oops", "s.toml:3: not valid TOML"),
        ("s.toml", "[relations.a]\n[relations.b]\nexampels = []", "s.toml:3: .*mean 'examples'"),
        ("s.toml", "[relations.a]\niri='x:y'\n[relations.b]\niri='y z'", "s.toml:4: .*absolute"),
        ("s.toml", "[relations.a]\ntransitive = 3", "s.toml:2: .*true or false"),
        ("s.toml", "[relations.a]\nexamples = [1]", "s.toml:2: .*list of strings"),
        ("s.toml", 'relations = [\n"a",\n"a",\n]', "s.toml:3: the relation 'a' is given twice"),
        ("s.toml", "[[relations]]\ndescription = 'x'", "relation number 1 needs a 'name'"),
        ("s.toml", "version = " + "9" * 5000, "not valid TOML"),
        ("s.toml", "", "has no relations"),
        ("s.yaml", "relations:\n  a: x\n  a: y", "s.yaml:3: 'a' is given twice"),
        ("s.yaml", "relations:\n  - a\n - b", "s.yaml:3: not valid YAML"),
        ("s.yaml", "relations: &a [*a]", "s.yaml:1: "),
        ("s.yaml", "[" * 2000, "nested too deeply"),
        ("s.yaml", b"- a\n- caf\xe9", "s.yaml:2: not UTF-8"),
        ("s.ttl", PREFIXES + ":a a nope:Property .", "s.ttl:6: not valid Turtle"),
        ("s.ttl", PREFIXES + ":A a owl:Class .", "has no relations"),
        ("s.owl", "<?xml version='1.0'?>", "save the ontology as Turtle"),
        ("s.csv", "a,b", "must end in .toml"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_line(read, name, text, message):
    with pytest.raises(UsageError, match=message) as caught:
        read(name, text)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)  # as from a worker


def test_escaped_surrogates_are_joined(read):
    assert read("s.json", r'["a\ud83d\ude00"]').relations == (Relation("a\U0001f600"),)


def test_a_missing_file_is_named():
    with pytest.raises(UsageError, match=r"gone\.toml: the schema cannot be read"):
        read_schema("gone.toml")


def test_relations_are_a_schema_or_pick_from_one():
    assert load_schema(Options()) is None
    assert load_schema(Options(relations=("a", " b", "a"))) == Schema(
        (Relation("a"), Relation("b"))
    )
    [picked] = load_schema(Options(schema="general", relations=("born_in",))).relations
    assert picked.object_types == ("PLACE",)
    with pytest.raises(UsageError, match="eats, which general lacks"):
        load_schema(Options(schema="general", relations=("eats",)))


@pytest.mark.parametrize(
    ("wanted", "found", "allowed"),
    [
        ((), "CONCEPT", True),
        (("Person",), "PERSON", True),
        (("Person",), "ORG", False),
        (("Firm",), "ORG", True),
        (("Firm",), "PLACE", False),
        (("ORG",), "firm", True),
        (("Drug",), "CONCEPT", True),
        (("Drug",), "Disease", False),
        (("Drug",), "DATE", False),
    ],
)
def test_types(wanted, found, allowed):
    assert EXPECTED.allows(wanted, found) is allowed


def test_types_may_form_a_cycle():
    schema = Schema((), (EntityType("A", parent="B"), EntityType("B", parent="A")))
    assert schema.lineage("A") == ["A", "B"]


def test_the_general_schema_is_described_and_uses_built_in_types():
    for relation in general_schema().relations:
        assert relation.description and relation.examples
        assert {*relation.subject_types, *relation.object_types} <= {*BUILT_IN_TYPES}


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([(read_toml, TOML), (read_yaml, YAML), (read_turtle, TURTLE)]),
    st.integers(0, 600),
    st.integers(0, 30),
    st.text("[]{}:=\"'\n -&*!.,;<>()@\\a1", max_size=5),
)
def test_a_damaged_file_is_read_or_refused(case, at, length, noise):
    reader, text = case
    at %= len(text)
    try:
        assert reader(text[:at] + noise + text[at + length :], "file").relations
    except UsageError as error:
        assert str(error).startswith("file")
