"""The schema mapper, through the real parser and its real encoders."""

import json
import shutil
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from kgbuild.core.options import Options
from kgbuild.extractors.mapper import embeddings
from kgbuild.extractors.mapper.paraphrases import wordings
from kgbuild.parsing.registry import Parsers
from kgbuild.schema import Relation

NAMES = ("founded_by", "acquired_by", "born_in", "employer")
# By its path, it is a user's schema like any other.
SCHEMA = str(files("kgbuild.schema") / "general.toml")


def facts(found):
    return {(t.subject, t.relation, t.object) for t in found if t.fact}


@pytest.mark.parametrize("mode", ["direct", "prop", "comb", "union"])
def test_every_mode_maps_and_passes_over_the_rest(triples, mode):
    text = "Ilse Brandt, who was born in Hamburg, founded Halden Foods in 1987. She likes Chicago."
    assert facts(triples(text, schema=SCHEMA, mode=mode)) == {
        ("Ilse Brandt", "born_in", "Hamburg"),
        ("Halden Foods", "founded_by", "Ilse Brandt"),
        ("Halden Foods", "founded_in", "1987"),
    }


def test_the_ends_swap_with_all_their_fields(triples):
    [found] = triples("Ilse Brandt retired. She founded Siemens.", relations=NAMES)
    assert (found.subject, found.subject_type, found.subject_text) == ("Siemens", "ORG", "Siemens")
    assert (found.object, found.object_type, found.object_text) == ("Ilse Brandt", "PERSON", "She")
    assert (found.predicate, found.source.before) == ("was founded by", "Ilse Brandt retired.")


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("Siemens bought Nokia in 2019.", "was acquired by"),
        ("Nokia was bought by Siemens in 2019.", "was bought by"),
    ],
)
def test_direction_needs_no_types(triples, text, predicate):
    [found] = triples(text, relations=NAMES)
    assert (found.subject, found.relation, found.object) == ("Nokia", "acquired_by", "Siemens")
    assert (found.predicate, [q.label for q in found.qualifiers]) == (predicate, ["2019"])


@pytest.mark.parametrize(
    ("text", "modality", "negated"),
    [
        ("Siemens did not acquire Nokia.", "asserted", True),
        ("Siemens failed to acquire Nokia.", "asserted", True),
        ("Siemens denied that it acquired Nokia.", "reported", True),
        ("Siemens plans to acquire Nokia.", "possible", False),
        ("If Siemens acquires Nokia, prices rise.", "conditional", False),
    ],
)
def test_a_relation_keeps_the_sources_stance(triples, text, modality, negated):
    [found] = triples(text, relations=NAMES)
    assert (found.subject, found.modality, found.negated) == ("Nokia", modality, negated)
    assert ("not" in found.predicate) == negated


@pytest.mark.parametrize(
    "text",
    [
        "Siemens acquired Nokia or Philips.",
        "Regulators blocked Siemens's acquisition of Nokia.",
        "Ilse Brandt is the alleged founder of Nokia.",
        "Ilse Brandt is the former president of Nokia.",
        "Ilse Brandt photographed Hamburg.",
        "Siemens overcharged Nokia.",
    ],
)
def test_these_state_no_fact_of_the_schema(triples, text):
    assert not facts(triples(text, schema=SCHEMA))


def test_types_and_backward_examples_come_from_the_file(triples, tmp_path):
    (tmp_path / "s.yaml").write_text(
        "relations:\n  R7:\n    examples: ['{object} supplies {subject}']\n    object: ORG"
    )
    found = triples("Siemens supplies Nokia. Canada supplies Nokia.", schema=f"{tmp_path}/s.yaml")
    assert facts(found) == {("Nokia", "R7", "Siemens")}


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("fr", "General Motors a été fondée par Henry Ford. Henry Ford aime Paris."),
        ("de", "General Motors wurde von Henry Ford gegründet. Henry Ford mag Paris."),
    ],
)
def test_other_languages_use_the_same_schema(triples, lang, text):
    found = triples(text, lang=lang, relations=NAMES)
    assert facts(found) == {("General Motors", "founded_by", "Henry Ford")}


def test_a_word_that_means_little_alone_is_read_in_a_sentence(triples):
    found = triples("Enzo Ferrari è nato a Modena.", lang="it", relations=NAMES)
    assert facts(found) == {("Enzo Ferrari", "born_in", "Modena")}


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("employs", "S employs O"),
        ("employer", "O is the employer of S"),
        ("hasAuthor", "O is the author of S"),
        ("FOUNDED_BY", "S was founded by O"),
        ("member-of", "S is member of O"),
        ("start time", "O is the start time of S"),
    ],
)
def test_a_name_is_read_as_a_sentence(name, sentence):
    [[wording]] = wordings([Relation(name)], Parsers(Options()).get("en"))
    assert wording.sentence("S", "O") == sentence


def test_it_needs_no_torch(tmp_path):
    (tmp_path / "deal.txt").write_text("Siemens bought Nokia.")
    script = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = None
import kgbuild
print(*(t.relation for t in kgbuild.extract("deal.txt", relations=["acquired"], workers=1)))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.split() == ["acquired"], run.stderr


@pytest.mark.parametrize("architecture", ["BertModel", "BertForMaskedLM"])
def test_extractor_model_replaces_the_encoder(triples, backbone, tmp_path, architecture):
    """The core install runs the first, and transformers the second."""
    from transformers import AutoModel, AutoTokenizer

    folder = shutil.copytree(backbone, tmp_path / architecture)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"architectures": [architecture]}))
    tokens = AutoTokenizer.from_pretrained(folder)("siemens bought", return_tensors="pt")
    wanted = AutoModel.from_pretrained(folder)(**tokens)[0][0].mean(0).detach().numpy()
    [vector] = embeddings.load(str(folder), True, print).full(["siemens bought"])
    assert vector @ wanted / np.linalg.norm(wanted) == pytest.approx(1, abs=0.01)
    settings = {"relations": NAMES, "schema_threshold": 0.0}
    own = triples("Siemens bought Nokia.", extractor_model=str(folder), **settings)
    usual = triples("Siemens bought Nokia.", **settings)
    assert [t.confidence for t in own] != [t.confidence for t in usual]
