"""The tuned model propositioner against a literal Algorithm 1, on one model in float32.

    python benchmarks/propositioner.py --student FOLDER

With no student at that folder, one is first distilled there from the rules, on Re-DocRED's text.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch

from kgbuild.core.options import Options
from kgbuild.models import catalog
from kgbuild.models.llm import replies
from kgbuild.models.llm.local import LocalModel
from kgbuild.models.setup import Setup
from kgbuild.propositions.model import ModelPropositioner

DEPTH = 5
TARGET = 10
MOST_WORDS = 45
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def passages(data: Path, documents: slice, most_words: int) -> list[str]:
    """Runs of whole sentences of Re-DocRED, detokenised."""
    found = []
    for document in json.loads((data / "redocred" / "dev_revised.json").read_bytes())[documents]:
        runs: list[list[str]] = [[]]
        for sentence in document["sents"]:
            if len(runs[-1]) + len(sentence) > most_words:
                runs.append([])
            runs[-1] += sentence
        found += [detokenised(run) for run in runs if 0 < len(run) <= most_words]
    return found


def detokenised(words: list[str]) -> str:
    text = " ".join(words).replace("( ", "(").replace(" - ", "-")
    for closer in (",", ".", ";", ":", ")", "%", "'s"):
        text = text.replace(f" {closer}", closer)
    return text


def distil(data: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "passages.jsonl")
        texts = passages(data, slice(50, None), MOST_WORDS)[::2]
        rows = ({"text": text, "lang": "en"} for text in texts)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = [sys.executable, "-m", "kgbuild", "train", "propositioner", path, "-o", folder]
        settings = ["--student", SMALL_MODEL, "--epochs", "1", "--learning-rate", "2e-4"]
        settings += ["--batch-size", "16"]
        subprocess.run([*command, *settings], check=True)


def literal(tuned: ModelPropositioner, local: LocalModel, text: str, calls: list[str]) -> set[str]:
    """One `generate` call for each application of the model, and nothing remembered."""

    def apply(item: str) -> set[str]:
        calls.append(item)
        request = tuned.request(item)
        prompt = torch.tensor([local.chat.prompt(request.prompt)], device=local.model.device)
        output = local.model.generate(
            prompt, max_new_tokens=request.limit, do_sample=False, eos_token_id=local.chat.ends
        )[0, prompt.shape[1] :].tolist()
        cut = output[-1] not in local.chat.ends
        return set(replies.sentences(local.chat.text(output), cut).items)

    pool = apply(text)
    stable = {p for p in pool if apply(p) == {p}}
    for _ in range(DEPTH):
        if pool == stable:
            break
        pool = set().union(*map(apply, pool))
        stable = {p for p in pool if apply(p) == {p}}
    return stable


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--student", type=Path, default=catalog.models_folder() / "bench-student")
    parser.add_argument("--passages", type=int, default=24)
    args = parser.parse_args()
    if not (args.student / "model.safetensors").exists():
        print(f"Distilling a student into {args.student}. On one core this takes about 35 minutes.")
        distil(args.data, args.student)

    texts = passages(args.data, slice(50), MOST_WORDS)[: args.passages]
    setup = Setup(Options(propositioner_model=str(args.student)))
    tuned = ModelPropositioner(setup)
    local = LocalModel(args.student, bare=True)  # the same copy of the weights as `tuned` gets
    local.model.float()
    ModelPropositioner(setup).split(["The weights are read from disk."], 0)

    start = time.perf_counter()
    found, answers = tuned.split(texts, DEPTH)
    fast = time.perf_counter() - start
    calls: list[str] = []
    expected = [literal(tuned, local, text, calls) for text in texts]
    slow = time.perf_counter() - start - fast

    same = [{atom.item for atom in some if atom.atomic} for some in found] == expected
    words = sum(len(text.split()) for text in texts)
    print(f"{len(texts)} passages, {words} words, {sum(map(len, expected))} propositions")
    print(f"{torch.get_num_threads()} threads; other work on the machine spoils these times")
    print(f"literal {slow:7.1f} s  {len(calls)} applications")
    print(f"tuned   {fast:7.1f} s  {len(answers)} applications")
    print(f"{slow / fast:.1f} times as fast (target {TARGET}); same propositions: {same}")
    return int(not same or slow < TARGET * fast)


if __name__ == "__main__":
    sys.exit(main())
