"""GLiREL and GLiNER, through their real classes. Random weights prove shapes, not quality."""

import json

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline

FOUNDED = "Anna Roth founded Siemens in 1999."
SCHEMA = """
[relations.founded_by]
subject_types = ["ORG"]
object_types = ["PERSON"]
"""


@pytest.fixture
def glirel(process, glirel_folder):
    def run(text, **settings):
        fixed = {"extractor": "glirel", "extractor_model": str(glirel_folder), "mode": "direct"}
        return process(text, schema_threshold=0.0, **fixed, **settings)

    return run


def test_glirel_obeys_a_schema_s_types_and_so_its_direction(glirel, tmp_path):
    (tmp_path / "schema.toml").write_text(SCHEMA)
    found = glirel(FOUNDED, schema=str(tmp_path / "schema.toml")).triples
    assert [(t.subject, t.relation, t.object) for t in found] == [
        ("Siemens", "founded_by", "Anna Roth")
    ]


def test_glirel_takes_the_general_schema_and_sentences_without_a_pair(glirel):
    found = glirel(f"It rained. {FOUNDED} Bosch grew.").triples
    assert {triple.source.text for triple in found} == {FOUNDED}


def test_glirel_reaches_the_end_of_a_long_text(glirel):
    text = "The weather stayed quite unremarkable. " * 12 + FOUNDED
    found = glirel(text, unit="document", relations=("founded",)).triples
    assert {"Anna Roth", "Siemens"} in [{t.subject, t.object} for t in found]


def test_glirel_is_named_as_non_commercial():
    assert "non-commercial" in Pipeline(Options(extractor="glirel")).engines["extractor"]


def test_gliner_finds_names_of_the_user_s_types_to_the_end_of_a_long_sentence(gliner_folder):
    options = Options(ner="gliner", ner_model=str(gliner_folder), entity_types=("drug", "Gene"))
    text = "Trials compared " + "aspirin with some ibuprofen and " * 15 + "more."
    [analysis] = Pipeline(options).analyse([Document("text", text, lang="en")])
    names = [e for s in analysis.sentences for e in s.tree.entities if e.words[0].name]
    assert {name.type for name in names} <= {"drug", "Gene"}
    assert names[-1].words[0].start > 0.8 * len(text)


def test_glirel_takes_its_entities_from_gliner(glirel, gliner_folder):
    settings = {"ner": "gliner", "ner_model": str(gliner_folder), "entity_types": ("drug",)}
    found = glirel("Doctors gave aspirin and some water to patients.", relations=("a",), **settings)
    assert {(t.subject_type, t.object_type) for t in found.triples} == {("drug", "drug")}


@pytest.mark.parametrize(
    ("extractor", "folder", "message"),
    [
        ("gliner", "gliner_folder", "no relations"),
        ("gliner", "backbone", "as a GLiNER checkpoint"),
        ("glirel", "backbone", "as a GLiREL checkpoint"),
    ],
)
def test_the_wrong_kind_of_checkpoint_is_an_error(extractor, folder, message, process, request):
    with pytest.raises(EngineError, match=message):
        process(FOUNDED, extractor=extractor, extractor_model=str(request.getfixturevalue(folder)))


def test_a_glirel_checkpoint_with_entity_markers_is_refused(glirel_folder, process, tmp_path):
    config = json.loads((glirel_folder / "glirel_config.json").read_text())
    (tmp_path / "glirel_config.json").write_text(json.dumps(config | {"add_entity_markers": True}))
    with pytest.raises(EngineError, match="entity markers"):
        process(FOUNDED, extractor="glirel", extractor_model=str(tmp_path))


def test_the_schema_threshold_moves_only_gliner_s_relations(relex_folder, process, monkeypatch):
    from gliner.model import UniEncoderSpanRelexGLiNER as Joint

    seen, decode = [], Joint.decode_batch

    def watched(self, *arguments, **settings):
        seen.append((settings["threshold"], settings["relation_threshold"]))
        return decode(self, *arguments, **settings)

    monkeypatch.setattr(Joint, "decode_batch", watched)
    settings = {"extractor_model": str(relex_folder), "relations": ("acquired",), "mode": "direct"}
    process(FOUNDED, extractor="gliner", schema_threshold=0.1, **settings)
    assert set(seen) == {(0.5, 0.1)}
