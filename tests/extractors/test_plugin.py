import pytest

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline


def test_an_installed_plug_in_runs_from_the_command_line(plugin, cli):
    text = "Siemens denied that it bought Borel. Bosch bought Orlin."
    run = cli("extract", "-", "--extractor", plugin, "--mode", "direct", stdin=text)
    assert [(r["subject"], r["relation"], r["object"], r["fact"]) for r in run.records] == [
        ("Siemens", "buy", "Borel", False),
        ("Bosch", "buy", "Orlin", True),
    ]


def test_an_unknown_name_lists_the_plug_ins(plugin):
    with pytest.raises(UsageError, match="rules, llm, glirel, gliner, deals"):
        Pipeline(Options(extractor="deal"))


def test_a_crash_costs_one_document(plugin, monkeypatch):
    def extract(texts, lang):
        if any("Borel" in text for text in texts):
            raise KeyError("Borel")
        return [[("Bosch", "bought", "Orlin")] for _ in texts]

    monkeypatch.setattr("kgbuild_deals.extract", extract)
    texts = ["Bosch bought Orlin.", "Bosch bought Borel.", "Bosch bought Orlin today."]
    documents = [Document(str(n), text, lang="en") for n, text in enumerate(texts)]
    results = Pipeline(Options(extractor=plugin, mode="direct")).process(documents)
    assert [len(result.triples) for result in results] == [1, 0, 1]
    assert str(results[1].failures[0]) == "1: the extractor deals failed (KeyError: 'Borel')"


def test_malformed_triples_are_set_aside(plugin, process, monkeypatch):
    rows = [("Bosch", "grew", None, 0.5), "Bosch grew", ("Bosch", 1, 2), ("Bosch", "a", "b", 7)]
    monkeypatch.setattr("kgbuild_deals.extract", lambda texts, lang: [rows])
    result = process("Bosch grew.", extractor=plugin, mode="direct")
    assert [(t.relation, t.object, t.confidence) for t in result.triples] == [("grow", None, 0.5)]
    assert len(result.rejects) == 3


def test_a_schema_keeps_the_predicates_that_it_names(plugin, process):
    text = "Siemens bought Bosch."
    assert process(text, extractor=plugin, schema="general").triples[0].relation == "acquired"
    assert not process(text, extractor=plugin, relations=("founded",)).triples
