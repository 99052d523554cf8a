"""The benchmarks by name, and runs of the pipeline on them."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from kgbuild.core.errors import InputError, UsageError
from kgbuild.core.options import Options
from kgbuild.core.outcome import Failure
from kgbuild.evaluation import benchie, carb, classification, docred, gap, keyfacts, knowledgenet
from kgbuild.evaluation.scores import Scores
from kgbuild.evaluation.task import Request, Task, sentence_task
from kgbuild.pipeline.stages import Pipeline

T = TypeVar("T")
_BATCH = 32
_LABEL_FILES = ("pid2name.json", "rel_info.json")


def _first(gold: dict[str, T], limit: int | None) -> dict[str, T]:
    return dict(list(gold.items())[:limit])


def _carb(request: Request) -> Task:
    gold = _first(carb.load_gold(request.data), request.limit)
    return sentence_task(request, list(gold), partial(carb.score, gold))


def _benchie(request: Request) -> Task:
    gold = _first(benchie.load_gold(request.data), request.limit)
    return sentence_task(request, list(gold), partial(benchie.score, gold))


@dataclass(frozen=True, slots=True)
class Benchmark:
    """`metric` is the one that the bootstrap compares. GAP scores references, and has no `load`."""

    suffix: str
    metric: str
    load: Callable[[Request], Task] | None
    has_curve: bool = False
    has_labels: bool = False


BENCHMARKS = {
    "carb": Benchmark(".tsv", "f1", _carb, has_curve=True),
    "benchie": Benchmark(".txt", "f1", _benchie, has_curve=True),
    "fewrel": Benchmark(".json", "accuracy", classification.fewrel, has_labels=True),
    "docred": Benchmark(".json", "f1", docred.task, has_curve=True, has_labels=True),
    "smiler": Benchmark(".tsv", "accuracy", classification.smiler, has_labels=True),
    "relx": Benchmark(".txt", "accuracy", classification.relx, has_labels=True),
    "knowledgenet": Benchmark(".jsonl", "f1", knowledgenet.task),
    "keyfacts": Benchmark("", "f1", keyfacts.task),
    "gap": Benchmark(".tsv", "f1", None),
}


def data_file(path: Path, suffix: str, lang: str | None) -> Path:
    """The file itself or, in a folder, the only one, the language's, or the development split.

    A benchmark with no `suffix` is a whole folder.
    """
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir() or not suffix:
        return path
    files = sorted(f for f in path.glob(f"*{suffix}") if f.name not in _LABEL_FILES)
    own = [f for f in files if (lang or "en") in re.split(r"[\W_]", f.stem.lower())]
    splits = ([f for f in files if f.stem == split] for split in ("dev", "test"))
    for some in (files, own, *splits):
        if len(some) == 1:
            return some[0]
    if not files:
        raise InputError(f"{path}: the folder has no {suffix} file")
    names = ", ".join(file.name for file in files)
    raise UsageError(f"{path} holds {names}: name one of them with --data")


def score_system(name: str, request: Request, output: Path) -> Scores:
    """Score another system's output, in the benchmark's own format."""
    if name == "carb":
        tuples = _some(_first(carb.load_gold(request.data), request.limit), request)
        return carb.score_extractions(tuples, carb.load_system(output))
    facts = _some(_first(benchie.load_gold(request.data), request.limit), request)
    return benchie.score_extractions(facts, benchie.load_system(output, facts))


def _some(items: T, request: Request) -> T:
    if not items:
        raise InputError(f"{request.data}: the file has no items")
    return items


@dataclass(slots=True)
class Evaluation:
    """Each mode's scores. A document that failed scores as one with no triples."""

    modes: dict[str, Scores] = field(default_factory=dict)
    engines: dict[str, str] = field(default_factory=dict)
    languages: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Runner:
    """`notify` shows a line; `progress` is told the mode, the items done and their number."""

    options: Options
    notify: Callable[[str], None] = lambda line: None
    progress: Callable[[str, int, int], None] = lambda mode, done, total: None

    def evaluate(self, name: str, request: Request, modes: Sequence[str]) -> Evaluation:
        load = BENCHMARKS[name].load
        if load is None:
            return self._references(request, modes)
        task = load(request)
        documents = _some(task.documents, request)
        evaluation = Evaluation(languages=sorted({str(document.lang) for document in documents}))
        replies: dict[str, str] = {}
        with _with_schema(self.options, task) as options:
            for mode in modes:
                pipeline = Pipeline(replace(options, mode=mode), self.notify, replies)  # type: ignore[arg-type]
                self._announce(pipeline, evaluation)
                results = [
                    result
                    for batch in self._batches(documents, mode)
                    for result in pipeline.process(batch, mentions=task.mentions)
                ]
                evaluation.failures += [f for result in results for f in result.failures]
                evaluation.modes[mode] = task.score({r.doc: task.triples_of(r) for r in results})
        return evaluation

    def _references(self, request: Request, modes: Sequence[str]) -> Evaluation:
        """References are resolved before the modes part, so all of them score the same."""
        items = _some(gap.load_gold(request.data)[: request.limit], request)
        evaluation = Evaluation(languages=["en"])
        pipeline = Pipeline(self.options, self.notify)
        self._announce(pipeline, evaluation)
        answers = [
            answer
            for batch in self._batches(items, "references")
            for answer in map(gap.answer, batch, pipeline.analyse([i.document for i in batch]))
        ]
        evaluation.modes = dict.fromkeys(modes, gap.score(items, answers))
        return evaluation

    def _announce(self, pipeline: Pipeline, evaluation: Evaluation) -> None:
        if pipeline.engines != evaluation.engines:
            evaluation.engines = pipeline.engines
            self.notify(", ".join(f"{role}: {name}" for role, name in pipeline.engines.items()))

    def _batches(self, items: Sequence[T], what: str) -> Iterator[Sequence[T]]:
        for start in range(0, len(items), _BATCH):
            yield items[start : start + _BATCH]
            self.progress(what, min(start + _BATCH, len(items)), len(items))


@contextmanager
def _with_schema(options: Options, task: Task) -> Iterator[Options]:
    """The benchmark's relations reach the pipeline as a user's would: in a schema file."""
    if options.schema_threshold is None and options.extractor == "rules":
        options = replace(options, schema_threshold=task.threshold)
    if task.schema is None or options.schema:
        yield options
        return
    relations = [{k: v for k, v in asdict(r).items() if v} for r in task.schema.relations]
    with TemporaryDirectory(prefix="kgbuild-") as folder:
        path = Path(folder, "labels.json")
        path.write_text(json.dumps(relations, ensure_ascii=False), encoding="utf-8")
        yield replace(options, schema=str(path))
