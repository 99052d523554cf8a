import json

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.training.propositioner import Recipe, train
from kgbuild.training.propositioner_pairs import Pair


@pytest.fixture
def distil(cli, blank_qwen, tmp_path, story):
    (tmp_path / "deal.txt").write_text(story.text)
    return lambda *more: cli("train", "propositioner", "-o", "out", "--student", blank_qwen, *more)


def test_a_student_of_the_rules_learns_to_split_and_to_stop(distil, process, story):
    run = distil("deal.txt", "--epochs", 80, "--learning-rate", 0.01, "--fixed-points", 3)
    assert run.status == 0
    result = process(story.text, "propositions", propositioner="auto", propositioner_model="out")
    assert [(p.text, p.atomic) for p in result.propositions] == [(a, True) for a in story.atoms]


def test_a_served_teacher_is_not_asked_again_after_an_interruption(
    distil, server, story, monkeypatch
):
    server.script = lambda call: story.lessons[f"Atomize: {call.text}"]
    taught = []
    monkeypatch.setattr(
        "kgbuild.training.propositioner.train", lambda p, *_, **__: taught.append(p)
    )
    for _ in range(2):
        distil("deal.txt", "--teacher-url", server.url)
    assert taught == [[Pair(story.text, tuple(story.atoms))]] * 2
    assert [call.body["model"] for call in server.calls] == ["Qwen/Qwen3-32B"] * 4


def test_a_resumed_run_gives_the_same_weights(blank_qwen, story, tmp_path):
    pairs = [Pair(story.text, tuple(story.atoms))]
    recipe = Recipe(student=str(blank_qwen), epochs=6, batch_size=2, fixed_points=3)

    def interrupt(line):
        if line.startswith("step 10"):
            raise KeyboardInterrupt

    train(pairs, tmp_path / "whole", recipe)
    with pytest.raises(KeyboardInterrupt):
        train(pairs, tmp_path / "resumed", recipe, save_every=7, notify=interrupt)
    with pytest.raises(UsageError, match="other pairs or settings"):
        train(pairs * 2, tmp_path / "resumed", recipe)
    lines = []
    train(pairs, tmp_path / "resumed", recipe, notify=lines.append)
    assert "steps 8 to 12" in lines[0]
    whole, resumed = (tmp_path / name / "model.safetensors" for name in ("whole", "resumed"))
    assert whole.read_bytes() == resumed.read_bytes()


def test_ready_pairs_train_and_a_finished_student_is_not_overwritten(distil, tmp_path):
    (tmp_path / "pairs.jsonl").write_text(json.dumps({"text": "a b", "propositions": ["a", "b"]}))
    assert distil("--pairs", "pairs.jsonl").status == 0
    again = distil("--pairs", "pairs.jsonl")
    assert again.status == 2
    assert "already holds a model" in again.err


@pytest.mark.parametrize("line", ["{", "[]", '{"text": "a"}', '{"text": 1, "propositions": []}'])
def test_a_bad_pair_is_named_by_its_line(distil, tmp_path, line):
    (tmp_path / "pairs.jsonl").write_text(f"\n{line}\n")
    run = distil("--pairs", "pairs.jsonl")
    assert run.status == 1
    assert "pairs.jsonl:2" in run.err
