"""What holds for every extractor, in every mode, after either propositioner."""

import pytest

from kgbuild.core.jsonl import from_json, to_json
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline

VIA = {"direct": {"direct"}, "prop": {"prop"}, "comb": {"direct", "prop"}}


@pytest.fixture(params=["rules", "llm", "glirel", "gliner", "plugin"])
def extractor(request):
    get = request.getfixturevalue
    if request.param == "llm":
        prompt = str(get("qwen") / "triples.txt")
        return {"extractor": "llm", "extractor_model": str(get("qwen")), "prompt": prompt}
    if request.param in ("glirel", "gliner"):
        folder = get("glirel_folder" if request.param == "glirel" else "relex_folder")
        return {
            "extractor": request.param,
            "extractor_model": str(folder),
            "relations": ("acquired", "owns"),
            "schema_threshold": 0.0,  # random weights give scores near a half
        }
    return {"extractor": get("plugin") if request.param == "plugin" else "rules"}


@pytest.fixture(params=["rules", "model"])
def propositioner(request):
    if request.param == "rules":
        return {"propositioner": "rules"}
    return {"propositioner": "model", "propositioner_model": str(request.getfixturevalue("qwen"))}


@pytest.mark.parametrize("mode", ["direct", "prop", "comb", "union"])
def test_extractor(extractor, propositioner, mode, story):
    pipeline = Pipeline(Options(mode=mode, **extractor, **propositioner))
    document = Document("deal", story.text, lang="en")
    [alone] = pipeline.process([document])
    assert not alone.failures
    assert alone.triples
    assert len({triple.id for triple in alone.triples}) == len(alone.triples)
    for triple in alone.triples:
        source = triple.source
        assert source.text == story.text[source.start : source.end]
        assert triple.subject_text in source.text
        assert triple.object_text in source.text
        assert triple.negated == ("not" in source.text)
        assert triple.via in VIA.get(mode, VIA["comb"])
        assert triple.proposition in (story.atoms if triple.via == "prop" else [None])
        assert triple.extractor == extractor["extractor"] or (
            triple.standard and triple.extractor == "standard"
        )
        assert 0 < triple.confidence <= 1
        assert from_json(to_json(triple)) == triple
    empty, batched = pipeline.process([Document("empty", "", lang="en"), document])
    assert (empty.triples, empty.failures) == ([], [])
    assert batched.triples == alone.triples


def test_propositioner(propositioner, process, story):
    result = process(story.text, stage="propositions", **propositioner)
    assert [p.text for p in result.propositions] == story.atoms
    assert [p.source.start for p in result.propositions] == [0, 0, story.text.index("Bosch")]
    assert [p.negated for p in result.propositions] == [False, False, True]
    assert all(p.atomic for p in result.propositions)


def test_proposition_records_are_an_input(extractor, process, story):
    given = process(story.text, stage="propositions").propositions
    [result] = Pipeline(Options(**extractor)).process(given)
    assert {triple.proposition for triple in result.triples} == set(story.atoms)
    assert all(triple.negated == ("not" in triple.source.text) for triple in result.triples)
