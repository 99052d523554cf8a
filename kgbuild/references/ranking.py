"""A log-linear choice among an anaphor's candidates. `benchmarks/fit_references.py` fits it."""

import math
import tomllib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from operator import mul

from kgbuild.references.referents import (
    OBJECTS,
    SUBJECTS,
    Mention,
    first_conjunct,
    is_named_predicate,
)
from kgbuild.syntax.tree import Word

Features = dict[str, float]
Weights = Mapping[str, float]


@dataclass(slots=True, eq=False)
class Option:
    """One way to read an anaphor. With no mention, it means none of the candidates."""

    mention: Mention | None
    meaning: Hashable
    features: Features


def weight_tables() -> Mapping[str, Weights]:
    return tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))


@cache
def default_weights() -> Weights:
    tables = weight_tables()
    return {**tables["fitted"], **tables["set"]}


def choose(options: list[Option], weights: Weights) -> tuple[Option, float]:
    """The likeliest meaning's best option, and the probability of all its options together."""
    weight = weights.__getitem__
    odds = [math.exp(sum(map(mul, map(weight, o.features), o.features.values()))) for o in options]
    totals: dict[Hashable, float] = {}
    for option, value in zip(options, odds, strict=True):
        totals[option.meaning] = totals.get(option.meaning, 0.0) + value
    meaning = max(totals, key=totals.__getitem__)
    best = max((n for n, o in enumerate(options) if o.meaning == meaning), key=odds.__getitem__)
    return options[best], totals[meaning] / sum(odds)


def prominence(mention: Mention) -> Features:
    """The features for a mention's place in its own sentence."""
    if mention.role is not None:
        return mention.role
    word = mention.word
    place = first_conjunct(word)
    dropped = mention.kind == "anaphor" and word.dropped is not None
    features: Features = {}
    if place.dep in SUBJECTS or dropped or (place.head is None and not place.child("cop")):
        clause = word if dropped else place.head
        features["subject"] = 1.0
        if clause is None or first_conjunct(clause).head is None:
            features["main_subject"] = 1.0
    elif place.dep in (*OBJECTS, "obl:agent") or is_named_predicate(place):
        features["object"] = 1.0
    elif place.dep == "nmod:poss":
        features["possessor"] = 1.0
    elif place.dep in ("compound", "amod"):
        features["modifier"] = 1.0
    if mention.kind != "list" and not dropped and _is_listed(word):
        features["in_list"] = 1.0
    if mention.kind == "anaphor":
        features["anaphor"] = 1.0
    if _in_brackets(word):
        features["in_brackets"] = 1.0
    mention.role = features
    return features


def _is_listed(word: Word) -> bool:
    if word.dep == "conj":
        return word.head is not None and word.head.pos == word.pos
    return any(o.pos == word.pos and o.entity is not word.entity for o in word.kids("conj"))


def _in_brackets(word: Word) -> bool:
    for earlier in reversed(word.tree.words[max(0, word.i - 10) : word.i]):
        if earlier.text in ("(", ")"):
            return earlier.text == "("
    return False
