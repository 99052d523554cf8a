"""Labels documents with a teacher model, and saves each one's pairs so that a rerun resumes."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from kgbuild.claims.grounding.lookup import pieces
from kgbuild.claims.types import Unit
from kgbuild.core.errors import InputError
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.outcome import Failure, Result
from kgbuild.core.records import Document, digest
from kgbuild.documents import Input, discover, read_input
from kgbuild.documents.language import language_of
from kgbuild.pipeline.engines import Engines
from kgbuild.propositions.model import seeds_of
from kgbuild.syntax.analysis import Analysis
from kgbuild.training.propositioner_pairs import Pair

LABELS = "labels.jsonl"
BATCH = 32


def label(
    paths: Sequence[str],
    reading: ReadOptions,
    teacher: Options,
    folder: Path,
    notify: Callable[[str], None],
) -> tuple[list[Pair], list[Failure]]:
    """The documents' passages, each with its atomic propositions; and the inputs that failed."""
    engines = Engines(teacher, notify, None)
    name = engines.names()["propositioner"]
    done = _read_labels(folder / LABELS)
    pairs: list[Pair] = []
    failures: list[Failure] = []
    documents = _documents(paths, reading, teacher.lang, failures)
    while batch := list(islice(documents, BATCH)):
        keys = [digest(name, lang, document.text) for document, lang in batch]
        new = {key: job for key, job in zip(keys, batch, strict=True) if key not in done}
        for key, (found, result) in zip(new, _teach(engines, [*new.values()]), strict=True):
            done[key] = found
            failures += result.failures
            if not result.failures and not result.counts["propositioner_failed"]:
                _append_labels(folder / LABELS, key, found)
        pairs += [pair for key in keys for pair in done[key]]
        notify(f"{len(pairs)} passages labelled by {name}")
    return list(dict.fromkeys(pairs)), failures


def _documents(
    paths: Sequence[str], reading: ReadOptions, lang: str | None, failures: list[Failure]
) -> Iterator[tuple[Document, str]]:
    for found in discover(paths, reading):
        for record in read_input(found, reading) if isinstance(found, Input) else [found]:
            if isinstance(record, Failure):
                failures.append(record)
            elif isinstance(record, Document):
                try:
                    yield record, language_of(record, lang)
                except InputError as error:
                    failures.append(Failure(record.id, str(error)))


def _teach(engines: Engines, batch: list[tuple[Document, str]]) -> list[tuple[list[Pair], Result]]:
    if not batch:
        return []
    analyses = engines.analyser.analyse([d for d, _ in batch], [lang for _, lang in batch])
    jobs = [(analysis, Result(analysis.document.id)) for analysis in analyses]
    found = engines.propositioner.atomize(jobs, engines.options.depth)
    return [
        (list(_pairs(analysis, units, result)), result)
        for (analysis, result), units in zip(jobs, found, strict=True)
    ]


def _pairs(analysis: Analysis, units: Sequence[Unit], result: Result) -> Iterator[Pair]:
    """Only what a student could learn: all of a passage split, with no name from outside it."""
    doubtful = {reject.item["start"] for reject in result.rejects}
    for seed in seeds_of(analysis, result):
        own = [unit for unit in units if unit.sentences[0] in seed.sentences]
        words = {word for unit in own for word in unit.text.split() if word[0].isupper()}
        names = {piece for word in words for piece in pieces(word) if len(piece) > 3}
        sound = not any(sentence.start in doubtful for sentence in seed.sentences)
        if own and sound and all(u.atomic for u in own) and names <= set(pieces(seed.text)):
            yield Pair(seed.text, tuple(dict.fromkeys(unit.text for unit in own)))


def _read_labels(path: Path) -> dict[str, list[Pair]]:
    done = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            row = json.loads(line)
            done[row["key"]] = [Pair(p["text"], tuple(p["propositions"])) for p in row["pairs"]]
        except (ValueError, LookupError, TypeError):
            continue  # half written when a run was killed: that document is labelled again
    return done


def _append_labels(path: Path, key: str, pairs: Sequence[Pair]) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps({"key": key, "pairs": list(map(asdict, pairs))}))
