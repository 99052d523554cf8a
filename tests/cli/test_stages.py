"""read, atomize, extract and graph, as a script would use them."""

import json
from pathlib import Path

import pytest

from kgbuild.export import FORMATS


def report():
    return json.loads(Path("report.json").read_text("utf-8"))


def test_the_pipe_of_stages_gives_the_same_bytes_as_extract_alone(cli, notes):
    (notes / "memo.md").write_text("# Memo\n\n- Siemens denied that it bought Keller Optics.\n")
    (notes / "rows.csv").write_text("id;text;desk\n7;Acme hired Lina Marsh.;north\n")
    formats = [format for format in FORMATS if format not in ("jsonl", "neo4j")]
    direct = cli("extract", notes, "-o", "a.jsonl", *(f"-oa.{format}" for format in formats))
    triples = cli("extract", "-", stdin=cli("read", notes).stdout).stdout
    piped = cli("graph", "-", *(f"-ob.{format}" for format in formats), stdin=triples)
    assert (direct.status, direct.out, piped.status) == (0, "", 0)
    assert Path("a.jsonl").read_bytes() == triples
    for format in formats:
        assert Path(f"a.{format}").read_bytes() == Path(f"b.{format}").read_bytes()


def test_with_closure_jsonl_is_the_graphs(cli, notes):
    closed = cli("extract", notes, "--closure")
    assert closed.stdout == cli("graph", "--closure", stdin=cli("extract", notes).stdout).stdout
    assert [(r["subject"], r["object"]) for r in closed.records if r.get("inferred")] == [
        ("Zürich", "Europe")
    ]


def test_propositions_can_be_edited_between_atomize_and_extract(cli, notes):
    propositions = cli("atomize", notes).stdout.splitlines(keepends=True)
    kept = [line for line in propositions if "mill" not in json.loads(line)["text"]]
    result = cli("extract", "-", stdin=b"".join(kept))
    assert "mode prop" in result.err and {r["via"] for r in result.records} == {"prop"}
    assert {r["object"] for r in result.records} == {
        "Orlin Group",
        "Ilse Varnholt",
        "Borel",
        "Switzerland",
        "Europe",
    }


def test_a_documents_propositions_may_come_in_two_files(cli, notes):
    first, *rest = cli("atomize", notes).stdout.splitlines(keepends=True)
    Path("first.jsonl").write_bytes(first)
    Path("rest.jsonl").write_bytes(b"".join(rest))
    whole = cli("extract", "-", stdin=b"".join([first, *rest]))
    assert cli("extract", "first.jsonl", "rest.jsonl").stdout == whole.stdout


def test_unstable_propositions_are_counted_and_shown_by_all(cli):
    text = "Acme and Borel, which hired Lina Marsh and Tom Reed, bought and sold mills and barges."
    stable = cli("atomize", "-", "--depth", "1", stdin=text)
    everything = cli("atomize", "-", "--depth", "1", "--all", stdin=text)
    assert stable.records == [record for record in everything.records if record["atomic"]]
    assert stable.records != everything.records and "Not stable" in stable.err


@pytest.mark.parametrize(
    ("flag", "passes"),
    [
        ("--facts-only", lambda record: record["fact"]),
        ("--entities-only", lambda record: record["object"] != "mill"),
    ],
)
def test_filters_reach_the_streamed_records(cli, notes, flag, passes):
    everything, filtered = cli("extract", notes).records, cli("extract", notes, flag).records
    assert filtered == list(filter(passes, everything)) != everything


def test_a_filter_that_leaves_nothing_says_so(cli, notes):
    result = cli("extract", notes, "--min-confidence", "1", "--quiet")
    assert (result.status, result.out) == (0, "")
    assert "no triples passed the filters" in result.err


def test_the_summary_names_engines_counts_and_what_gave_nothing(cli, notes):
    (notes / "blank.txt").write_text("Hello!")
    (notes / "song.mp3").touch()
    err = cli("extract", notes, "--no-standard").err
    for part in ("propositioner rules", "extractor rules", "en_core_web_md", "5 triples"):
        assert part in err
    assert "No triples from 1 document: notes/blank.txt" in err
    assert "Skipped 1 file: 1 .mp3" in err
    assert cli("extract", notes, "--quiet").err == ""


def test_outputs_in_the_input_folder_are_not_read_next_time(cli, notes):
    outputs = [f"-onotes/g.{format}" for format in ("jsonl", "csv", "html")]
    cli("extract", notes, *outputs, "--report", "notes/report.json")
    assert cli("extract", notes).stdout == Path("notes/g.jsonl").read_bytes()


@pytest.mark.parametrize("command", ["read", "atomize", "extract", "graph"])
def test_empty_input_succeeds_and_says_so(cli, command):
    Path("empty").mkdir()
    result = cli(command, "-" if command == "graph" else "empty")
    assert (result.status, result.out) == (0, "")
    assert "the input is empty" in result.err


def test_empty_input_gives_a_valid_empty_graph(cli):
    import networkx

    result = cli("extract", "-", "-o", "g.graphml")
    assert result.status == 0 and "the graph is empty" in result.err
    assert len(networkx.read_graphml("g.graphml")) == 0


def test_a_bad_input_is_named_and_the_rest_is_written(cli, notes):
    good = cli("extract", notes).stdout
    Path("rows.jsonl").write_text('\n{"text": \n')
    result = cli("extract", "rows.jsonl", notes, "gone.txt", "-q", "--report", "report.json")
    assert (result.status, result.stdout) == (3, good)
    assert "error: rows.jsonl:2: not valid JSON" in result.err and "gone.txt: no such" in result.err
    assert [failure["name"] for failure in report()["failures"]] == ["rows.jsonl:2", "gone.txt"]
    assert (report()["status"], report()["counts"]["triples"]) == (3, good.count(b"\n"))


@pytest.mark.parametrize(
    ("command", "output"),
    [("read", "o.jsonl"), ("atomize", "o.jsonl"), ("extract", "o.jsonl"), ("extract", "o.ttl"),
     ("graph", "o.ttl")],
)  # fmt: skip
def test_when_every_input_fails_the_earlier_output_stays(cli, command, output):
    Path(output).write_text("earlier")
    assert cli(command, "gone.jsonl", "-o", output, "--report", "report.json").status == 1
    assert Path(output).read_text() == "earlier" and report()["status"] == 1


def test_graph_says_what_to_do_with_other_records(cli, notes):
    result = cli("graph", stdin=cli("read", notes).stdout)
    assert result.status == 1 and result.err.count("'kgbuild extract' turns documents") == 1


def test_the_report_has_versions_engines_options_and_timings(cli, notes):
    cli("extract", notes, "--mode", "union", "-o", "g.nt", "--report", "report.json")
    found = report()
    assert found["versions"].keys() >= {"kgbuild", "python", "spacy"}
    assert (found["engines"]["extractor"], found["options"]["mode"]) == ("rules", "union")
    assert found["timings"].keys() == {"extract", "graph", "export", "total"}
    assert found["graph"]["edges"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o missing/g.ttl", "does not exist"),
        ("-o notes", "is a folder"),
        ("-o g.xyz", "cannot tell a format"),
        ("-f neo4j", "needs a folder"),
        ("-f xyz", "--format"),
        ("-o g.jsonl --rejects g.jsonl", "also another output"),
        ("notes/deals.txt -o notes/deals.txt -f ttl", "also an input"),
        ("--report missing/r.json", "does not exist"),
        ("--mode both", "--mode"),
        ("--extractor magic", "magic"),
        ("--min-confidence nan", "between 0 and 1"),
        ("--workers 0", "--workers"),
        ("--depth 0", "--depth"),
        ("--input-format pst", "pst"),
        ("--encoding klingon", "klingon"),
        ("--lang xx", "--lang"),
    ],
)
def test_bad_usage_is_refused_before_any_work(cli, notes, arguments, message):
    result = cli("extract", notes, *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err and "Engines" not in result.err


def test_format_names_a_lone_output_and_fills_in_for_several(cli, notes):
    cli("extract", notes, "-f", "nt", "-o", "lone.ttl")
    cli("extract", notes, "-f", "nt", "-o", "plain", "-o", "g.graphml")
    assert Path("lone.ttl").read_bytes() == Path("plain").read_bytes()
    assert Path("g.graphml").read_text("utf-8").startswith("<?xml")


def test_file_names_stay_text_in_messages(cli):
    Path("odd").mkdir()
    Path("odd/[bold]a[red]\x1b[2J.txt").write_text("Hello!")
    Path("odd/b\x1b]0;x\x07\nerror.jsonl").write_text("{")
    err = cli("extract", "odd").err
    assert "\x1b" not in err and "\x07" not in err
    assert r"[bold]a[red]\x1b[2J.txt" in err and r"b\x1b]0;x\x07\nerror.jsonl" in err
