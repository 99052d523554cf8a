"""GAP: which of two names a pronoun means. The resolver sees the text, and never the two names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import InputError
from kgbuild.core.records import Document
from kgbuild.evaluation.data import read_lines
from kgbuild.evaluation.scores import Counts, precision_recall
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Word

_FEMININE = frozenset({"she", "her", "hers"})


class Candidate(NamedTuple):
    name: str
    start: int
    meant: bool


@dataclass(frozen=True, slots=True)
class Item:
    document: Document
    pronoun: str
    start: int
    candidates: tuple[Candidate, Candidate]


def load_gold(path: Path) -> list[Item]:
    items = []
    for place, line in read_lines(path):
        if line.startswith("ID\t"):
            continue
        try:
            id_, text, pronoun, start, a, a_start, is_a, b, b_start, is_b, *_ = line.split("\t")
            first = Candidate(a, int(a_start), is_a.strip().upper() == "TRUE")
            second = Candidate(b, int(b_start), is_b.strip().upper() == "TRUE")
            items.append(Item(Document(id_, text, lang="en"), pronoun, int(start), (first, second)))
        except ValueError as error:
            cause = "expected GAP's columns: ID, Text, Pronoun, Pronoun-offset, A, A-offset, ..."
            raise InputError(f"{place}: {cause}") from error
    return items


def _span(analysis: Analysis, word: Word) -> tuple[int, int]:
    return analysis.sentence_of(word).passage.locate(word.start, word.end)


def pronoun_of(item: Item, analysis: Analysis) -> Word | None:
    for sentence in analysis.sentences:
        for word in sentence.tree.words if sentence.start <= item.start < sentence.end else ():
            if _span(analysis, word)[1] > item.start:
                return word
    return None


def answer(item: Item, analysis: Analysis) -> Candidate | None:
    """The candidate that the resolved pronoun points at, or else whose name its label is."""
    pronoun = pronoun_of(item, analysis)
    reference = pronoun.reference if pronoun else None
    if reference is None or reference.antecedent is None:
        return None
    start, end = _span(analysis, reference.antecedent)
    for candidate in item.candidates:
        if start < candidate.start + len(candidate.name) and candidate.start < end:
            return candidate
    label = set(re.findall(r"\w+", reference.label))

    def likeness(candidate: Candidate) -> float:
        name = set(re.findall(r"\w+", candidate.name))
        nested = name <= label or label <= name
        return len(name & label) / max(len(name | label), 1) if nested else 0.0

    best = max(item.candidates, key=likeness)
    return best if likeness(best) else None


def _figures(totals: Mapping[str, float]) -> dict[str, float]:
    def of(*genders: str) -> dict[str, float]:
        names = ("right", "predicted", "gold")
        return precision_recall(*(sum(totals[f"{n} {g}"] for g in genders) for n in names))

    return of("m", "f") | {"f1_masculine": of("m")["f1"], "f1_feminine": of("f")["f1"]}


def score(items: Sequence[Item], answers: Sequence[Candidate | None]) -> Counts:
    rows = []
    for item, chosen in zip(items, answers, strict=True):
        counts = {
            "right": chosen is not None and chosen.meant,
            "predicted": chosen is not None,
            "gold": sum(candidate.meant for candidate in item.candidates),
        }
        own = "f" if item.pronoun.lower() in _FEMININE else "m"
        rows.append({f"{n} {g}": c * (g == own) for n, c in counts.items() for g in "mf"})
    return Counts.of(rows, _figures)
