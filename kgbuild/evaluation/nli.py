"""A verifier's accuracy on NLI pairs, as they stand and with one word of the hypothesis changed."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.scoring.verify.corruptions import NUMBER, names_in, other_number, unmentioned
from kgbuild.scoring.verify.nli_pairs import (
    ENTAILMENT,
    NOT_ENTAILMENT,
    Pair,
    as_class,
    classes_of,
    read_pairs,
)

_OPPOSITES = """big small, large small, tall short, long short, old young, new old, high low,
    hot cold, wet dry, fast slow, quickly slowly, happy sad, good bad, best worst, rich poor,
    strong weak, heavy light, dark bright, black white, empty full, clean dirty, loud quiet,
    early late, first last, more less, most least, many few, before after, above below, up down,
    inside outside, indoors outdoors, north south, east west, left right, day night, summer winter,
    man woman, men women, boy girl, boys girls, male female, husband wife, father mother,
    son daughter, public private, legal illegal, alive dead, open closed, opened closed,
    opening closing, won lost, wins loses, winning losing, bought sold, buys sells, buying selling,
    rose fell, increased decreased, started ended, began ended, accepted rejected, sitting standing,
    sits stands, pushing pulling, laughing crying, largest smallest, highest lowest"""
_COUPLES = [couple.split() for couple in _OPPOSITES.split(",")]
ANTONYMS = {b: a for a, b in _COUPLES} | dict(_COUPLES)
NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Scores = Mapping[str, float]
Judge = Callable[[Sequence[Pair]], Sequence[Scores]]


def load(path: Path) -> list[Pair]:
    """The pairs of a file, or of the development file in a folder."""
    if not path.is_dir():
        return read_pairs(path)
    for split in ("dev", "val", "trial", "test"):
        for file in sorted(path.iterdir()):
            if split in file.stem.lower() and file.suffix in (".tsv", ".txt", ".jsonl"):
                return read_pairs(file)
    raise InputError(f"{path}: no development file in this folder; name a file of pairs")


def perturb(pairs: Sequence[Pair], seed: int = 0) -> dict[str, list[Pair]]:
    """Entailments that one change has broken, by the kind of change.

    The changed word is one that the premise has too, and its replacement one that it lacks, so
    the premise no longer supports the hypothesis.
    """
    rng = random.Random(seed)
    names = sorted({name for pair in pairs for name in names_in(pair.premise)})
    broken: dict[str, list[Pair]] = {"antonym": [], "number": [], "name": []}
    for pair in pairs:
        if pair.label != ENTAILMENT:
            continue
        words = re.findall(r"\w+", pair.hypothesis.lower())
        changes: dict[str, list[tuple[str, str | None]]] = {
            "antonym": [(word, ANTONYMS[word]) for word in words if word in ANTONYMS],
            "number": [(word, _other_number(word, rng)) for word in words],
            "name": [(n, unmentioned(names, pair.premise, rng)) for n in names_in(pair.premise)],
        }
        for kind, options in changes.items():
            made = [_changed(pair, old, new) for old, new in options if new]
            if usable := [copy for copy in made if copy]:
                broken[kind].append(rng.choice(usable))
    return broken


def _other_number(word: str, rng: random.Random) -> str | None:
    if word in NUMBER_WORDS:
        return rng.choice([other for other in NUMBER_WORDS if other != word])
    return other_number(word, rng) if NUMBER.fullmatch(word) else None


def _changed(pair: Pair, old: str, new: str) -> Pair | None:
    gone, put = (re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE) for word in (old, new))
    if (
        not gone.search(pair.premise)
        or not gone.search(pair.hypothesis)
        or put.search(pair.premise)
    ):
        return None
    hypothesis = gone.sub(lambda _: new, pair.hypothesis, count=1)
    return replace(pair, hypothesis=hypothesis, label=NOT_ENTAILMENT)


def accuracy(pairs: Sequence[Pair], scores: Sequence[Scores]) -> float:
    """In percent; over two classes if either the pairs or the model have only two."""
    classes = classes_of([*(pair.label for pair in pairs), *scores[0]])
    right = 0
    for pair, score in zip(pairs, scores, strict=True):
        merged = dict.fromkeys(classes, 0.0)
        for label, probability in score.items():
            merged[as_class(label, classes)] += probability
        right += max(merged, key=merged.__getitem__) == as_class(str(pair.label), classes)
    return round(100 * right / len(pairs), 2)


def evaluate(pairs: Sequence[Pair], judge: Judge, seed: int = 0) -> dict[str, Any]:
    scores = judge(pairs)
    classes = classes_of([*(pair.label for pair in pairs), *scores[0]])
    perturbed = {
        kind: {
            "pairs": len(copies),
            "accuracy": accuracy(copies, judge(copies)) if copies else None,
        }
        for kind, copies in perturb(pairs, seed).items()
    }
    return {
        "benchmark": "nli",
        "pairs": len(pairs),
        "classes": len(classes),
        "accuracy": accuracy(pairs, scores),
        "perturbations": perturbed,
    }


def roc_auc(positives: Sequence[float], negatives: Sequence[float]) -> float:
    """The chance that a positive outscores a negative; a tie counts as half."""
    wins = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
    return wins / (len(positives) * len(negatives))
