"""What holds for every format, each read back by a parser that had no part in writing it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kgbuild import export
from kgbuild.core.errors import UsageError
from tests.graph.records import STORY, graph_of, lines, one_sentence, said, standard, written

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
RDF = {"ttl": "turtle", "nt": "nt", "jsonld": "json-ld"}


def leaves(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield str(value)


def texts(graph, format):
    """Every value in the export."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out")
        export.save(graph, path, format)
        data = b"".join(
            p.read_bytes() for p in (sorted(path.iterdir()) if path.is_dir() else [path])
        )
    if format in RDF:
        return {
            str(value) for value in rdflib.Graph().parse(data=data, format=RDF[format]).objects()
        }
    if format in ("graphml", "gexf"):
        elements = ElementTree.fromstring(data).iter()
        return {text for e in elements for text in (e.text, *e.attrib.values()) if text}
    if format in ("csv", "neo4j"):
        return {cell for row in csv.reader(io.StringIO(data.decode(), newline="")) for cell in row}
    if format == "html":
        found = re.search(rb'<script id="data"[^>]*>(.*?)</script', data, re.DOTALL | re.IGNORECASE)
        return set(leaves(json.loads(found[1])))
    return set(leaves([json.loads(line) for line in data.splitlines()]))


@pytest.fixture(params=export.FORMATS)
def format(request):
    return request.param


def test_names_evidence_hedges_and_scores_are_all_there(format):
    found = texts(graph_of(*STORY, closure=True), format)
    assert {"Keller Optics", "Šafov", "reported", "Reuters said", "0.6", "0.97"} <= found
    for part in (
        "Keller Optics was acquired by Siemens.",
        "b.pdf",
        "Orlin Group",
        "closed",
        "0.42",
    ):
        assert any(part in text for text in found)


@pytest.mark.parametrize(
    ("option", "gone"),
    [
        ({"facts_only": True}, "Reuters"),
        ({"entities_only": True}, "small firm"),
        ({"min_confidence": 0.7}, "may buy"),
        ({"as_of": "2020"}, "closed"),
        ({"around": "Moravia"}, "Siemens"),
    ],
)
def test_a_filter_leaves_no_trace_of_what_it_drops(format, option, gone):
    assert not any(gone in text for text in texts(graph_of(*STORY, **option), format))


def test_a_claims_offsets_proposition_and_both_keys_are_there(format):
    wording = said("Orlin", "snap_up", "Borel", proposition="Orlin snapped it up.")
    both = one_sentence(wording, standard("Orlin", "acquired", "Borel"))
    found = " ".join(texts(graph_of(*both), format))
    for part in (wording.source.start, wording.source.end, "snapped it up", "snap_up", "acquired"):
        assert str(part) in found


@pytest.mark.parametrize("format", [*RDF, "graphml", "gexf", "csv", "jsonl", "html"])
def test_no_terminal_control_is_written_raw(format):
    graph = graph_of(*(said(f"c{'é' * n}\x9b31m", "hire", "Borel") for n in range(0, 900, 7)))
    assert "\x9b" not in written(graph, format).decode()


def test_an_empty_graph_is_valid(format):
    assert not any("Orlin" in text for text in texts(graph_of(), format))


def as_written(name, format):
    """A name as a format can hold it."""
    name = (
        re.sub("[\ud800-\udfff]", "?" if format == "html" else "\ufffd", name)
        if format != "jsonl"
        else name
    )
    if format in ("graphml", "gexf"):
        return re.sub("[\x00-\x08\x0e-\x1f\ufffe\uffff]", "\ufffd", re.sub("[\v\f]", " ", name))
    if format in ("csv", "neo4j"):
        name = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", "\ufffd", name)
    return " ".join(name.splitlines()) if format == "neo4j" else name


awkward = st.text(
    st.sampled_from("<>&\"'\\%#/ .,;=\n\r\t\0\x1b\x85\u2028\ufffe") | st.characters(), max_size=12
)


@pytest.mark.parametrize("format", export.FORMATS)
@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(awkward, awkward, awkward)
@example("Keel & Sons Ltd.", "40% stake", "a b")
@example('</script><!-- "x" ]]>', "..", "a/b#c")
@example("\0\x0b\ud800\r\n", "\ud800\\", "\udfff")
def test_any_text_survives(format, name, other, key):
    name = f"x{name}"
    triple = said(
        (name, "ORG"),
        f"r{key}",
        (f"y{other}", f"T{key}"),
        doc=other,
        context=other,
        to_=(name + "z", "DATE"),
    )
    assert as_written(name, format) in texts(graph_of(triple), format)


def test_the_bytes_depend_on_neither_hash_seed_nor_locale():
    Path("in.jsonl").write_text(lines(STORY), encoding="utf-8")
    for seed in "12":
        Path(seed).mkdir()
        outputs = [part for format in export.FORMATS for part in ("-o", f"{seed}/g.{format}")]
        command = ["graph", "in.jsonl", "--closure", "--suggest-aliases", f"{seed}/s.txt", *outputs]
        env = {**os.environ, "PYTHONHASHSEED": seed, "LC_ALL": "C" if seed == "1" else "C.UTF-8"}
        subprocess.run([sys.executable, "-m", "kgbuild", *command, "-q"], env=env, check=True)
    first, second = (
        [p.read_bytes() for p in sorted(Path(seed).rglob("*")) if p.is_file()] for seed in "12"
    )
    assert len(first) == len(export.FORMATS) + 2
    assert first == second


@pytest.mark.parametrize(
    ("path", "format", "cause"),
    [
        (None, "neo4j", "needs a folder"),
        ("file", "neo4j", "this is a file"),
        ("no/such", "neo4j", "does not exist"),
        (".", "ttl", "it is a folder"),
        ("g.dot", "dot", "no format"),
    ],
)
def test_a_bad_destination_is_refused(path, format, cause):
    Path("file").touch()
    with pytest.raises(UsageError, match=cause):
        export.check(path, format)
