import json
from itertools import permutations
from pathlib import Path

import pytest

pytest.importorskip("torch")

from kgbuild.core import jsonl
from kgbuild.core.errors import UsageError
from kgbuild.scoring.verify.loading import load_classifier
from kgbuild.scoring.verify.nli_pairs import Pair
from kgbuild.training import verifier_loop
from kgbuild.training.verifier import train_verifier
from kgbuild.training.verifier_options import TrainingOptions

PAIRS = [
    Pair(f"the {size} {animal} is {place}", f"a {animal} is {negation}{place}", label)
    for animal in ("cat", "dog", "bird", "fish")
    for size in ("big", "small")
    for place in ("here", "there")
    for negation, label in (("", "entailment"), ("not ", "contradiction"))
]


@pytest.fixture
def tsv():
    rows = "".join(f"{p.premise}\t{p.hypothesis}\t{p.label}\n" for p in PAIRS)
    Path("pairs.tsv").write_text(rows)
    return "pairs.tsv"


def weights(folder):
    return Path(folder, "model.safetensors").read_bytes()


@pytest.mark.parametrize("architecture", ["mgrn", "plain"])
def test_train_then_evaluate(cli, encoder, tsv, architecture):
    flags = ["--encoder", encoder, "--architecture", architecture, "--dev", tsv, "--batch-size", 8]
    flags += [
        "--epochs",
        20,
        "--patience",
        20,
        "--learning-rate",
        0.01,
        "--head-learning-rate",
        0.01,
    ]
    trained = cli("train", "verifier", tsv, "-o", "model", *flags)
    assert trained.status == 0 and "epoch 1: development accuracy" in trained.err
    [report] = cli("eval", "nli", "--data", tsv, "--verifier-model", "model", "--json").records
    assert report["accuracy"] >= 90 and report["pairs"] == len(PAIRS)
    assert report["perturbations"]["name"] == {"pairs": 0, "accuracy": None}
    assert "swapped antonym" in cli("eval", "nli", "--data", tsv, "--verifier-model", "model").out


def test_a_resumed_run_equals_an_unbroken_one(encoder, monkeypatch):
    options = TrainingOptions(encoder=encoder, epochs=2, batch_size=8)
    whole = train_verifier(PAIRS, [], Path("whole"), options)

    def interrupt(line):
        if "step 6 " in line:
            raise KeyboardInterrupt

    monkeypatch.setattr(verifier_loop, "SAVE_SECONDS", -1)
    monkeypatch.setattr(verifier_loop, "REPORT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        train_verifier(PAIRS, [], Path("broken"), options, interrupt)
    with pytest.raises(UsageError, match="other pairs"):
        train_verifier(PAIRS[1:], [], Path("broken"), options)
    said = []
    assert train_verifier(PAIRS, [], Path("broken"), options, said.append) == whole
    assert "resuming at step 5" in said and weights("broken") == weights("whole")
    assert not Path("broken/resume.safetensors").exists()


def test_early_stopping(encoder):
    still = TrainingOptions(encoder=encoder, epochs=9, learning_rate=0, head_learning_rate=0)
    report = train_verifier(PAIRS, [], Path("model"), still)
    assert (len(report["epochs"]), report["best_epoch"]) == (1 + still.patience, 1)


def test_the_seed_matters(encoder):
    for seed in (1, 2):
        train_verifier(
            PAIRS, [], Path(str(seed)), TrainingOptions(encoder=encoder, epochs=1, seed=seed)
        )
    assert weights("1") != weights("2")


def test_a_student_follows_its_teacher_with_no_labels(encoder, nli_model):
    pairs = [Pair(pair.premise, pair.hypothesis) for pair in PAIRS]
    options = TrainingOptions(encoder=encoder, teacher=nli_model, epochs=8, batch_size=8)
    report = train_verifier(pairs, pairs, Path("model"), options)
    taught, learnt = (load_classifier(m).probabilities(pairs) for m in (nli_model, "model"))
    for label in report["labels"]:
        means = [sum(scores[label] for scores in some) / len(pairs) for some in (taught, learnt)]
        assert means[0] == pytest.approx(means[1], abs=0.1)


def test_training_on_triples_gives_a_two_class_verifier(cli, encoder, triple):
    couples = permutations(("cat", "dog", "bird"), 2)
    triples = [triple(f"{a}|bought|{b}", f"the {a} bought a {b}") for a, b in couples]
    Path("t.jsonl").write_text("".join(jsonl.dumps(record) + "\n" for record in triples))
    flags = ["--encoder", encoder, "--epochs", 1, "--without", "densenet", "--json"]
    [report] = cli("train", "verifier", "t.jsonl", "-o", "model", *flags).records
    assert report["labels"] == ["entailment", "not_entailment"]
    assert json.loads(Path("model/mgrn.json").read_text())["densenet"] is False
    assert len(cli("verify", "t.jsonl", "--verifier-model", "model").records) == len(triples)


def test_a_model_is_never_overwritten(cli, encoder, tsv):
    before = weights(encoder)
    done = cli("train", "verifier", tsv, "-o", encoder, "--encoder", encoder)
    assert done.status == 2 and weights(encoder) == before


@pytest.mark.parametrize(
    "flags",
    [
        ("--without", "attention"),
        ("--without", "densenet", "--architecture", "plain"),
        ("--learning-rate", "nan"),
    ],
)
def test_bad_options(cli, tsv, flags):
    assert cli("train", "verifier", tsv, "-o", "model", *flags).status == 2
