import subprocess
import sys
from dataclasses import replace

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline

STORY = (
    "Ilse Varnholt, a chemist, retired in May. She sold Halden Foods and Borel to Orlin in 2019. "
    "Siemens denied that it bought Keller Optics. Bosch may open a plant, but did not hire staff."
)


def claims(triples):
    return [
        (t.subject, t.subject_type, t.relation, t.object, t.negated, t.modality, t.source.start)
        for t in triples
    ]


def test_results_do_not_depend_on_the_batch(pipeline):
    documents = [
        Document("a", STORY, lang="en"),
        Document("b", "Marie Curie est née à Varsovie.", lang="fr"),
        Document("c", "", lang="en"),
        Document("d", "Bosch makes drills.", lang="en"),
    ]
    assert pipeline.process(documents) == [pipeline.process([d])[0] for d in documents]


def test_an_unsupported_language_costs_one_document(pipeline):
    bad, good = pipeline.process([Document("a", "Hej.", lang="sv"), Document("b", STORY)])
    assert [failure.name for failure in bad.failures] == ["a"]
    assert good.triples


def test_unedited_propositions_give_the_claims_of_prop_mode(pipeline, process):
    [result] = pipeline.process(process(STORY, "propositions").propositions)
    assert claims(result.triples) == claims(process(STORY, mode="prop").triples)


def test_an_edited_proposition_is_taken_as_it_stands(pipeline, process):
    [record] = process("Bosch makes drills.", "propositions").propositions
    edited = replace(
        record, text="Bosch sells saws and drills.", modality="reported", extra={"by": "me"}
    )
    [result] = pipeline.process([replace(edited, context="a memo")])
    for triple in result.triples:
        assert (triple.relation, triple.modality, triple.context) == ("sell", "reported", "a memo")
        assert (triple.source, triple.extra) == (record.source, {"by": "me"})
        assert (triple.via, triple.proposition) == ("prop", edited.text)
    assert result.triples


def test_auto_is_the_model_once_it_is_pulled(qwen, story, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("kgbuild.models.catalog.receipt_of", lambda name: tmp_path / name)
    assert Pipeline(Options()).engines["propositioner"] == "rules"
    assert cli("models", "pull", "propositioner", "--from", qwen).status == 0
    run = cli("atomize", "-", stdin=story.text)
    assert [(r["text"], r["propositioner"]) for r in run.records] == [
        (atom, "model") for atom in story.atoms
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {"propositioner": "rules", "propositioner_model": "x"},
        {"extractor_url": "http://127.0.0.1:1"},
        {"entity_types": ("drug",)},
        {"unit": "page"},
        {"extractor": "llm", "prompt": "missing.txt"},
    ],
)
def test_an_option_that_would_be_ignored_is_refused(settings):
    with pytest.raises(UsageError):
        Pipeline(Options(**settings))


@pytest.mark.parametrize("changed", ["prompt.txt", "model/config.json"])
def test_the_fingerprint_follows_the_prompt_and_the_model(tmp_path, changed):
    (tmp_path / "model").mkdir()
    (tmp_path / "prompt.txt").write_text("{text}")
    options = Options(extractor="llm", extractor_model="model", prompt="prompt.txt")
    before = Pipeline(options).fingerprint()
    assert Pipeline(options).fingerprint() == before
    (tmp_path / changed).write_text("Now: {text}")
    assert Pipeline(options).fingerprint() != before


def test_naming_the_engines_loads_no_library():
    script = """
import sys
from kgbuild.core.options import Options
from kgbuild.pipeline.stages import Pipeline
Pipeline(Options(propositioner="model", extractor="glirel", ner="gliner")).fingerprint()
print(*{"spacy", "numpy", "torch", "httpx", "huggingface_hub"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
