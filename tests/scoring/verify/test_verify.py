import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from kgbuild.core import jsonl
from kgbuild.scoring.verify import Verifier

ANIMALS = ("cat", "dog", "bird", "fish")


@pytest.fixture
def records(triple):
    return [triple(f"{animal}|is|here", "the cat is here", note=animal) for animal in ANIMALS]


def lines(records):
    return "".join(jsonl.dumps(record) + "\n" for record in records)


def scores(model, records):
    return [record.entailment for record in Verifier(model).verify(records)]


def test_only_entailment_is_added(cli, nli_model, records):
    source = {"doc": "d", "text": "the cat is here"}
    proposition = jsonl.from_json({"kind": "proposition", "text": "a cat", "source": source})
    records.append(proposition)
    done = cli("verify", "--verifier-model", nli_model, stdin=lines(records))
    written = done.records
    assert done.status == 0 and nli_model in done.err and "5 scored" in done.err
    assert all(0 <= record.pop("entailment") <= 1 for record in written)
    assert written == [jsonl.to_json(record) for record in records]


def test_label_order_comes_from_the_config(make_model, records):
    labels = ["entailment", "neutral", "contradiction"]
    shares = [scores(make_model(labels[n:] + labels[:n]), records[:1])[0] for n in range(3)]
    assert len(set(shares)) == 3 and sum(shares) == pytest.approx(1, abs=0.01)


def test_what_the_minimum_drops_goes_to_rejects(cli, nli_model, records):
    middle = sorted(scores(nli_model, records))[2]
    Path("in.jsonl").write_text(lines(records))
    flags = ["--min-entailment", middle, "--rejects", "rejects.jsonl"]
    done = cli("verify", "in.jsonl", "--verifier-model", nli_model, *flags)
    rejects = [json.loads(line) for line in Path("rejects.jsonl").read_text().splitlines()]
    assert [record["entailment"] >= middle for record in done.records] == [True, True]
    assert [reject["item"]["entailment"] < middle for reject in rejects] == [True, True]
    assert rejects[0]["stage"] == "verify" and "2 dropped" in done.err


def test_an_inferred_triple_falls_with_its_premise(nli_model, triple):
    premise = triple()
    records = [premise, triple(source=None, inferred=True, premises=[premise.id])]
    assert scores(nli_model, records)[1] is None
    assert list(Verifier(nli_model).verify(records, minimum=1)) == []


def test_no_pair_is_scored_twice_even_across_runs(nli_model, records):
    cache = {}
    first, second = Verifier(nli_model, cache=cache), Verifier(nli_model, cache=cache)
    assert list(first.verify(records * 40))[:4] == list(second.verify(records))
    assert (first.counts["pairs"], second.counts["pairs"]) == (4, 0)


def test_it_streams(nli_model, triple):
    endless = (triple(text=f"cat {n}") for n in count())
    assert next(Verifier(nli_model).verify(endless)).entailment is not None


def test_the_default_model_scores_english_only(cli, triple):
    french = triple("Orlin|a acheté|Borel", "Orlin a acheté Borel.", lang="fr")
    done = cli("verify", "--offline", "--min-entailment", 0.5, stdin=lines([french, french]))
    assert done.status == 0 and done.records == [jsonl.to_json(french)] * 2
    assert done.err.count("English only") == 1 and "mDeBERTa" in done.err


def test_a_named_model_scores_any_language(nli_model, triple):
    assert scores(nli_model, [triple(lang="fr")]) != [None]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"kind": "triple", "subject": "a", "predicate": "b"}', "no evidence"),
        ('{"kind": "proposition", "text": "a cat"}', "no evidence"),
        ('{"text": "a cat"}', "a document"),
        ("{", "not valid JSON"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_written(cli, nli_model, records, line, cause):
    done = cli("verify", "--verifier-model", nli_model, stdin=f"{line}\n{lines(records)}")
    assert (done.status, len(done.records)) == (3, 4) and f"stdin:1: {cause}" in done.err
    Path("old.jsonl").write_text("old")
    assert cli("verify", "-o", "old.jsonl", stdin=line).status == 1
    assert Path("old.jsonl").read_text() == "old"


def test_models_that_cannot_verify(cli, make_model, encoder, nli_model, records):
    Path("empty").mkdir()
    for name in ("cut", "headless", "mute"):
        shutil.copytree(nli_model, name)
    Path("cut/model.safetensors").write_bytes(b"cut")
    shutil.copy(Path(encoder, "model.safetensors"), "headless")
    for path in Path("mute").glob("tokenizer*"):
        path.unlink()
    causes = {
        encoder: "not an NLI classifier",
        make_model(["NEGATIVE", "POSITIVE"]): "its labels are NEGATIVE, POSITIVE",
        "headless": "no weights for classifier",
        "cut": "cannot load the model cut",
        "mute": "tokenizer",
        "empty": "no config.json",
        "nobody/nothing": "--offline",
    }
    for model, cause in causes.items():
        done = cli("verify", "--verifier-model", model, "--offline", stdin=lines(records))
        assert (done.status, done.out) == (1, "") and cause in done.err


@pytest.mark.parametrize("flags", [("--rejects", "in.jsonl"), ("-o", "graph.ttl")])
def test_bad_usage(cli, records, flags):
    Path("in.jsonl").write_text(lines(records))
    assert cli("verify", "in.jsonl", *flags).status == 2
    assert Path("in.jsonl").read_text() == lines(records)


def test_extract_verify_gives_the_same_bytes_as_a_pipe(cli, nli_model):
    Path("notes.txt").write_text("Ilse Varnholt retired in May. She sold the firm to Orlin.")
    flags = ["--verifier-model", nli_model, "--no-cache"]
    piped = cli("verify", *flags, stdin=cli("extract", "notes.txt").stdout)
    assert piped.records and all("entailment" in record for record in piped.records)
    assert cli("extract", "notes.txt", "--verify", *flags).stdout == piped.stdout
