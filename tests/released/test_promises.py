"""What a release offered keeps working, and what it stored opens whole.

Each folder here holds one release's flags and Python names, and files that it wrote.
"""

import dataclasses
import inspect
import json
import re
from pathlib import Path

import networkx
import pytest

import kgbuild

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def stored_triples(release):
    return [json.loads(line) for line in (release / "triples.jsonl").read_bytes().splitlines()]


def offered(cli, name):
    if name.split()[0] == "kgbuild":
        result = cli(*name.split()[1:], "--help")
        assert result.status == 0
        return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", result.out))
    assert name in kgbuild.__all__
    thing = getattr(kgbuild, name)
    if dataclasses.is_dataclass(thing):
        return {field.name for field in dataclasses.fields(thing)}
    return set(inspect.signature(thing).parameters) if inspect.isfunction(thing) else set()


def test_no_flag_name_or_parameter_is_gone(cli, release):
    surface = json.loads((release / "surface.json").read_text())
    assert not {
        name: gone for name, parts in surface.items() if (gone := set(parts) - offered(cli, name))
    }


@pytest.mark.parametrize("name", ["triples.jsonl", "graph.jsonl"])
def test_stored_triples_open_whole(cli, release, name):
    records = cli("graph", release / name, "--aliases", release / "aliases.txt").records
    again = {record["id"]: record for record in records}
    for old in stored_triples(release):
        texts = {key: value for key, value in old.items() if isinstance(value, str)}
        assert texts.items() <= again[old["id"]].items()


@pytest.mark.parametrize("name", ["graph.jsonl", "graph.ttl"])
def test_stored_graphs_can_be_asked(cli, release, name):
    assert "Calder Holdings" in cli("why", release / name, "Henrik Dahl", "Beatrice Calder").out
    count = "SELECT (COUNT(*) AS ?n) { ?who relation:found ?what }"
    assert int(cli("query", release / name, count).out.split()[-1]) > 0


@pytest.mark.parametrize("name", ["documents.jsonl", "propositions.jsonl"])
def test_stored_stages_give_the_same_fields_and_keys(cli, release, name):
    records = cli("extract", release / name, "--config", release / "kgbuild.toml").records
    assert all(stored_triples(release)[0].keys() <= record.keys() for record in records)
    keys = {"found", "work_for", "own", "live_in", "located_in", "is_a"}
    assert len(keys & {record["relation"] for record in records}) >= 4


def test_graphml_keeps_its_attributes(cli, release):
    schema = release / "schema.toml"
    cli("graph", release / "triples.jsonl", "--closure", "--schema", schema, "-o", "g.graphml")
    old, new = (
        {key for *_, data in networkx.read_graphml(path).edges(data=True) for key in data}
        for path in (release / "graph.graphml", "g.graphml")
    )
    assert old <= new
