"""`kgbuild eval` on a few sentences of our own in each benchmark's format."""

import json
from pathlib import Path

import pytest

CARB = "Orlin bought Borel .\tbought\tOrlin\tBorel\nAda sold a mill .\tsold\tAda\ta mill\n"
GERMAN = "Die Firma baut Motoren und sie hat auch eine Fabrik ."
LABELS = {"P1": ["place of birth", "where the person was born"], "P2": ["founded by", ""]}


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return name


@pytest.fixture
def scores(cli):
    def run(*arguments):
        outcome = cli("eval", *arguments, "--json", "--propositioner", "rules")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


@pytest.fixture
def mapper():
    pytest.importorskip("transformers")


def test_all_modes_from_a_folder(scores):
    write("carb/dev.tsv", CARB)
    write("carb/other-dev.tsv", "not gold")
    found = scores("carb", "--data", "carb", "--all-modes")
    assert (found["f1"], found["auc"], found["items"], found["mode"]) == (100, 100, 2, "comb")
    assert list(found["modes"]) == ["direct", "prop", "comb", "union"]
    assert found["bootstrap"]["comb"] == {"difference": 0, "low": 0, "high": 0, "p": 1}


def test_the_table_and_the_plot(cli):
    pytest.importorskip("matplotlib")
    outcome = cli("eval", "carb", "--data", write("a.tsv", CARB), "--all-modes", "--plot", "a.svg")
    assert outcome.out.splitlines()[3].split() == ["direct", *["100.0"] * 4]
    assert "union: F1 100.0" in Path("a.svg").read_text()


def test_the_language_is_detected_over_the_whole_file(scores):
    gold = f"sent_id:1\t{GERMAN}\n1--> Cluster 1:\n[Die] Firma --> baut --> Motoren\n"
    found = scores("benchie", "--data", write("gold.txt", gold))
    assert (found["languages"], found["recall"]) == (["de"], 100)


def test_another_systems_output(scores):
    write("out.tsv", "Orlin bought Borel .\t0.9\tbought\tOrlin\tBorel\n")
    found = scores("carb", "--data", write("a.tsv", CARB), "--system", "out.tsv")
    assert (found["precision"], found["recall"]) == (100, 50)


def test_gap(scores):
    text = "Maria Lind met Peter Holm in Oslo. She thanked him."
    rows = [f"1\t{text}\tShe\t35\tMaria Lind\t0\tTRUE\tPeter Holm\t15\tFALSE\turl"]
    rows += [f"2\t{text}\thim\t47\tMaria Lind\t0\tTRUE\tPeter Holm\t15\tFALSE\turl"]  # mislabelled
    found = scores("gap", "--data", write("gap.tsv", "\n".join(["ID\tText", *rows])))
    assert (found["f1"], found["f1_feminine"], found["f1_masculine"]) == (50, 100, 0)


def test_fewrel(scores, mapper):
    def item(text, head, tail):
        return {"tokens": text.split(), "h": ["", "", [head]], "t": ["", "", [tail]]}

    data = {
        "P1": [item("Ada Berg was born in Oslo .", [0, 1], [5])],
        "P2": [item("Tom Reed founded Orlin Group .", [3, 4], [0, 1])],
    }
    found = scores("fewrel", "--data", write("a.json", data), "--labels", write("b.json", LABELS))
    assert (found["accuracy"], found["entity_recall"], found["relation_recall"]) == (100, 100, 100)


def test_docred(scores, mapper):
    def entity(name, kind, start, end):
        return [{"name": name, "type": kind, "sent_id": 1, "pos": [start, end]}]

    document = {
        "sents": [["It", "rained", "."], "Ada Berg was born in Oslo .".split()],  # noqa: SIM905
        "vertexSet": [entity("Ada Berg", "PER", 0, 2), entity("Oslo", "LOC", 5, 6)],
        "labels": [{"h": 0, "t": 1, "r": "P1"}, {"h": 1, "t": 0, "r": "P2"}],
    }
    write("d/dev.json", [document])
    write("d/rel_info.json", {id_: name for id_, (name, _) in LABELS.items()})
    found = scores("docred", "--data", "d")
    assert (found["precision"], found["recall"]) == (100, 50)


def test_relx_wants_the_direction_and_smiler_does_not(scores, mapper):
    text = "<e1> Tom Reed </e1> founded <e2> Orlin Group </e2>."
    items = [
        f'{n}\t"{text}"\norg:founded_by({order})\n\n' for n, order in enumerate(["e2,e1", "e1,e2"])
    ]
    assert scores("relx", "--data", write("en.txt", "".join(items)))["accuracy"] == 50
    header = "id\tentity_1\tentity_2\tlabel\ttext\tlang\n"
    row = f"1\tTom Reed\tOrlin Group\tfounded-by\t{text}\ten\n"
    assert scores("smiler", "--data", write("en.tsv", header + row))["accuracy"] == 100


@pytest.mark.parametrize(
    ("benchmark", "content", "message"),
    [
        ("carb", "a\tb\tc\nno tabs", "data:2: expected a sentence"),
        ("carb", "", "data: the file has no items"),
        ("benchie", CARB, "data:1: expected 'sent_id"),
        ("gap", CARB, "data:1: expected GAP's columns"),
        ("fewrel", "{", "data:1: not valid JSON"),
        ("fewrel", '{"P1": [{"tokens": 3}]}', "expected FewRel's format"),
        ("docred", '{"P1": []}', "expected DocRED's format"),
        ("relx", "1\tno tags\nlabel", "data:1: the sentence must mark"),
        ("smiler", CARB, "data:1: expected id, entity_1"),
    ],
)
def test_a_file_in_another_format(cli, benchmark, content, message):
    outcome = cli("eval", benchmark, "--data", write("data", content))
    assert (outcome.status, outcome.out) == (1, "") and message in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["carb", "--data", "two"], "holds es.tsv, pt.tsv"),
        (["fewrel", "--data", "few.json"], "pid2name.json as --labels"),
        (["gap", "--data", "two", "--plot", "a.png"], "no precision-recall curve"),
        (["carb", "--data", "two", "--plot", "a.txt"], "must end in .png"),
    ],
)
def test_bad_usage(cli, arguments, message):
    write("two/es.tsv", CARB)
    write("two/pt.tsv", CARB)
    write("few.json", {"P1": []})
    outcome = cli("eval", *arguments)
    assert outcome.status == 2 and message in outcome.err
