"""Trains MGRN, its ablations and the plain encoder alike, and prints their accuracies.

    python benchmarks/mgrn.py sick --encoder google-bert/bert-base-uncased \\
        --variants mgrn plain --seeds 1
    python benchmarks/mgrn.py rte

Models and scores are kept in --folder, so a run that was stopped goes on where it was.
"""

import argparse
import json
import random
import statistics
import sys
from pathlib import Path
from typing import Any

from kgbuild.core.records import digest
from kgbuild.evaluation.nli import accuracy
from kgbuild.scoring.verify.loading import load_classifier
from kgbuild.scoring.verify.nli_pairs import Pair, read_pairs
from kgbuild.training.verifier import train_verifier
from kgbuild.training.verifier_options import ABLATIONS, TrainingOptions

VARIANTS: dict[str, dict[str, Any]] = {
    "mgrn": {},
    "plain": {"architecture": "plain"},
    **{f"no-{part}": {"without": (part,)} for part in ABLATIONS},
}
# Training, development and test. RTE's test labels are not public, so its development pairs are
# the test, and the epoch is chosen on a tenth of its training pairs.
SPLITS = {
    "sick": ("SICK_train.txt", "SICK_trial.txt", "SICK_test_annotated.txt"),
    "rte": ("train.tsv", None, "dev.tsv"),
}


def sample(path: Path, size: int | None) -> list[Pair]:
    pairs = read_pairs(path)
    return random.Random(0).sample(pairs, size) if size and size < len(pairs) else pairs


def measure(args: argparse.Namespace, variant: str, seed: int) -> float:
    train, dev, test = SPLITS[args.benchmark]
    data = args.data / args.benchmark
    settings = digest(args.encoder, args.epochs, args.learning_rate, args.train, args.test)
    folder = args.folder / f"{args.benchmark}-{settings}-{variant}-{seed}"
    if not (result := folder / "accuracy.json").exists():
        options = TrainingOptions(
            encoder=args.encoder,
            epochs=args.epochs,
            learning_rate=args.learning_rate,
            seed=seed,
            **VARIANTS[variant],
        )
        held_out = sample(data / dev, args.test) if dev else []
        train_verifier(sample(data / train, args.train), held_out, folder, options, say)
        pairs = sample(data / test, args.test)
        scores = load_classifier(str(folder)).probabilities(pairs)
        result.write_text(json.dumps(accuracy(pairs, scores)))
    return float(json.loads(result.read_text()))


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", choices=SPLITS)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--folder", type=Path, default=Path("build/mgrn"))
    parser.add_argument("--encoder", default=TrainingOptions().encoder)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--learning-rate", type=float, default=TrainingOptions().learning_rate)
    parser.add_argument("--train", type=int, help="train on a sample of this many pairs")
    parser.add_argument("--test", type=int, help="test on a sample of this many pairs")
    args = parser.parse_args()
    for variant in args.variants:
        scores = [measure(args, variant, seed) for seed in range(args.seeds)]
        each = ", ".join(f"{score:.1f}" for score in scores)
        print(f"{variant:15} mean {statistics.mean(scores):.1f} ({each})", flush=True)


if __name__ == "__main__":
    main()
