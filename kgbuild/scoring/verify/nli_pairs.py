"""Premise and hypothesis pairs, their labels, and the files that hold them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgbuild.core.errors import InputError

ENTAILMENT, NOT_ENTAILMENT = "entailment", "not_entailment"
THREE_CLASSES = (ENTAILMENT, "neutral", "contradiction")
TWO_CLASSES = (ENTAILMENT, NOT_ENTAILMENT)

_SPELLINGS = {
    ENTAILMENT: ("entailment", "entails", "entail", "entailed"),
    "neutral": ("neutral",),
    "contradiction": ("contradiction", "contradicts", "contradictory", "contradict"),
    NOT_ENTAILMENT: ("notentailment", "nonentailment", "noentailment", "notentailed"),
}
_COLUMNS = {
    "premise": ("premise", "sentence1", "sentence_a"),
    "hypothesis": ("hypothesis", "sentence2", "sentence_b"),
    "label": ("gold_label", "label", "entailment_judgment", "entailment_label"),
}
_NO_CONSENSUS = ("-", "-1")  # SNLI's and MultiNLI's mark
_NUMBERED = dict(zip("012", THREE_CLASSES, strict=True))


@dataclass(frozen=True, slots=True)
class Pair:
    premise: str
    hypothesis: str
    label: str | None = None


def label_named(name: str) -> str | None:
    """kgbuild's name for an NLI label, however a data set or a model's config spells it."""
    letters = re.sub("[^a-z]", "", name.lower())
    return next((label for label, names in _SPELLINGS.items() if letters in names), None)


def classes_of(labels: Iterable[str | None]) -> tuple[str, ...]:
    """Two classes if any label merges neutral with contradiction, else three."""
    return TWO_CLASSES if NOT_ENTAILMENT in labels else THREE_CLASSES


def as_class(label: str, classes: Sequence[str]) -> str:
    return label if label in classes else NOT_ENTAILMENT


def read_pairs(path: Path, *, labelled: bool = True) -> list[Pair]:
    """The pairs of a JSONL or TSV file. Without `labelled`, a pair may lack its label."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start})") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    rows = _json_rows(path, lines) if text.lstrip().startswith("{") else _tsv_rows(path, lines)
    pairs = [
        _pair(row, f"{path}:{number}", labelled)
        for number, row in rows
        if _field(row, "label") not in _NO_CONSENSUS
    ]
    if not pairs:
        raise InputError(f"{path}: no pairs in it")
    return pairs


_Lines = Sequence[tuple[int, str]]
_Rows = Iterator[tuple[int, Mapping[str, Any]]]


def _json_rows(path: Path, lines: _Lines) -> _Rows:
    for number, line in lines:
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{number}: not JSON ({error})") from error
        if not isinstance(row, dict):
            raise InputError(f"{path}:{number}: not a JSON object")
        yield number, {key.lower(): value for key, value in row.items()}


def _tsv_rows(path: Path, lines: _Lines) -> _Rows:
    # NLI files do not quote their fields, and their sentences hold unbalanced quotation marks.
    table = [(number, line.split("\t")) for number, line in lines]
    if not table:
        return
    header = [name.strip().lower() for name in table[0][1]]
    if any(name in header for name in _COLUMNS["premise"]):
        table = table[1:]
    elif len(header) == len(_COLUMNS) and label_named(header[-1]):
        header = list(_COLUMNS)
    else:
        raise InputError(
            f"{path}: expected JSONL, or TSV whose first line names the columns premise, "
            "hypothesis and label (or sentence1, sentence2 and gold_label)"
        )
    for number, cells in table:
        yield number, dict(zip(header, cells, strict=False))


def _field(row: Mapping[str, Any], field: str) -> str:
    values = (row.get(name) for name in _COLUMNS[field])
    return next((str(value).strip() for value in values if value is not None), "")


def _pair(row: Mapping[str, Any], where: str, labelled: bool) -> Pair:
    for field in _COLUMNS:
        if not _field(row, field) and (labelled or field != "label"):
            raise InputError(f"{where}: no {field} (looked for {', '.join(_COLUMNS[field])})")
    name = _field(row, "label")
    label = label_named(name) or _NUMBERED.get(name)
    if name and label is None:
        raise InputError(f"{where}: unknown label {name!r}; use {', '.join(_SPELLINGS)}")
    return Pair(_field(row, "premise"), _field(row, "hypothesis"), label)
