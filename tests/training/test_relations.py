"""Training the relation model, and the labels that it is trained on."""

import json
from itertools import product
from pathlib import Path

import pytest

from kgbuild.extractors.standard import stored
from kgbuild.extractors.standard.tokens import KINDS
from kgbuild.schema import general_schema
from kgbuild.training.relations import examples, public_sets

RELATIONS = {relation.name for relation in general_schema().relations}


def write(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_shipped_model_knows_every_standard_relation(lang):
    assert set(stored.load(stored.path_for(lang), weights=False).relations) == RELATIONS | {"same"}


def test_what_ships_is_within_its_limit():
    assert 0 < sum(path.stat().st_size for path in stored.SHIPPED.iterdir()) <= 25_000_000


def test_the_written_sentences_are_well_formed_and_cover_every_relation():
    written = examples.written()
    for example in written:
        assert all(m.kind in KINDS and m.end <= len(example.text) for m in example.mentions)
    assert {fact.relations[0] for e in written for fact in e.facts} == RELATIONS | {"same"}


def test_the_labels_of_the_pool_hold_none_of_its_text():
    keys = {key for _, row in examples.rows(examples.LABELS / "pool.jsonl") for key in row}
    assert keys == {"doc", "start", "end", "lines", "mentions", "facts"}


def test_knowledgenet_teaches_the_name_and_leaves_the_pronoun_unjudged():
    def fact(start, end):
        subject = {"text": text[start:end], "span": [start, end]}
        place = {"text": "Bern", "span": [23, 27]}
        return {"relation": "lives_in", "subject": subject, "object": place, "group": 0}

    text = "Ivo says he resides in Bern."
    item = {"text": text, "read_for": ["lives_in", "leads"], "facts": [fact(9, 11), fact(0, 3)]}
    [example] = public_sets.knowledgenet(Path(write("kn.jsonl", [item])))
    assert example.read_for == {"lives_in"}
    assert [(example.mentions[f.subject][:2], f.optional) for f in example.facts] == [
        ((0, 3), False),
        ((9, 11), True),
    ]


def test_a_user_teaches_a_relation_and_keeps_the_standard_ones(cli):
    pytest.importorskip("torch")
    wordings = ["{} insures {}.", "{} is the insurer of {}."]
    rows = [
        {
            "text": wording.format(a, b),
            "facts": [{"subject": a, "relation": "insures", "object": b}],
        }
        for wording, a, b in product(
            wordings, ["Aldmere Mutual", "Norvik AG"], ["Tarnow Mills", "Selwyn Optics"]
        )
    ]
    rows.append({"text": "Norvik AG criticised Tarnow Mills.", "facts": []})
    trained = cli("train", "relations", write("own.jsonl", rows), "-o", "mine", "--epochs", 2)
    assert trained.status == 0
    text = "Corvane Group insures Halvik Marine. Greta Lunde founded Halvik Marine."
    records = cli("extract", "-", "--relation-model", "mine", "--standard-only", stdin=text).records
    assert {(r["subject"], r["relation"], r["object"]) for r in records} == {
        ("Corvane Group", "insures", "Halvik Marine"),
        ("Halvik Marine", "founded_by", "Greta Lunde"),
    }


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"facts": []}, 'own.jsonl:1: an example is an object with a "text"'),
        ({"text": "A b.", "facts": [{"subject": "A"}]}, 'own.jsonl:1: "facts" is a list of'),
        (
            {"text": "A b.", "facts": [{"subject": "A", "relation": "r", "object": "C"}]},
            "own.jsonl:1: the object 'C' is not in the text",
        ),
        ({"text": "A b."}, "own.jsonl has no example with a fact"),
    ],
)
def test_a_bad_example_is_named(cli, row, cause):
    result = cli("train", "relations", write("own.jsonl", [row]), "-o", "mine")
    assert result.status == 2 and cause in result.err


def test_a_folder_that_holds_no_model_is_refused(cli):
    Path("mine").mkdir()
    assert cli("extract", "-", "--relation-model", "mine", stdin="Ivo left Bern.").status == 2
    Path("mine/english.npz").write_text("not a model")
    result = cli("extract", "-", "--relation-model", "mine", stdin="Ivo Brandt left Bern.")
    assert result.status == 1 and "english.npz is not a model" in result.err
