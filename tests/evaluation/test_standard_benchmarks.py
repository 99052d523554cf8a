"""`eval keyfacts` and `eval knowledgenet`, on cases whose scores can be counted by hand."""

import json
from pathlib import Path


def scores(cli, benchmark, data):
    result = cli("eval", benchmark, "--data", data, "--json")
    assert result.status == 0
    return json.loads(result.out)


def test_keyfacts(cli):
    Path("facts").mkdir()
    text = "Greta Lunde is the President of Halvik Marine. Ivo Brandt was born in Bergen."
    Path("facts/a.txt").write_text(text)
    entities = {name: {} for name in ("Greta Lunde", "Halvik Marine AS", "Oslo")}
    entities["Halvik Marine AS"] = {"names": ["Halvik Marine"]}
    facts = [
        {
            "subject": "Greta Lunde",
            "relation": "leads",
            "object": "Halvik Marine AS",
            "title": "President",
            "date": "2004",
        },
        {"subject": "Greta Lunde", "relation": "lives_in", "object": "Oslo"},
    ]
    Path("facts/a.txt.json").write_text(json.dumps({"entities": entities, "facts": facts}))
    found = scores(cli, "keyfacts", "facts")
    assert [found[name] for name in ("precision", "recall", "linked", "particulars")] == [50] * 4


def test_keyfacts_leaves_out_what_extract_sets_aside(cli, monkeypatch):
    Path("a.txt").write_text("Ivo Brandt was born in Bergen.")
    fact = {"subject": "Ivo Brandt", "relation": "born_in", "object": "Bergen"}
    labels = {"entities": {"Ivo Brandt": {}, "Bergen": {}}, "facts": [fact]}
    Path("a.txt.json").write_text(json.dumps(labels))
    assert scores(cli, "keyfacts", ".")["recall"] == 100
    monkeypatch.setattr("kgbuild.scoring.defaults.LEAST_CONFIDENCE", 1.1)
    assert scores(cli, "keyfacts", ".")["recall"] == 0


def test_labels_of_another_shape_are_named(cli):
    Path("a.txt").write_text("Text.")
    Path("a.txt.json").write_text("[]")
    result = cli("eval", "keyfacts", "--data", ".")
    assert result.status == 1 and "a.txt.json: not labels" in result.err


def test_knowledgenet_judges_only_what_a_sentence_was_read_for(cli):
    text = "Ivo Brandt was born in Bergen and lives in Oslo."
    ends = {"subject": {"span": [0, 10]}, "object": {"span": [23, 29]}}
    facts = [
        {"relation": "born_in", **ends, "group": 0},
        {"relation": "died_on", **ends, "group": 1},
    ]
    Path("dev.jsonl").write_text(
        json.dumps({"text": text, "read_for": ["born_in"], "facts": facts})
    )
    found = scores(cli, "knowledgenet", "dev.jsonl")
    assert (found["precision"], found["recall"]) == (100, 50)
