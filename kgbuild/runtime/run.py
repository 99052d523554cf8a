"""A run: inputs in, each document's results out, in order, from the cache or from workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING, Any

from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.records import LANGUAGES, Document
from kgbuild.parsing.registry import Parsers
from kgbuild.pipeline.stages import Pipeline, Stage
from kgbuild.runtime import intake, machine, tasks
from kgbuild.runtime.cache import Cache, Replies, cache_folder
from kgbuild.runtime.intake import Given
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.pool import Pool
from kgbuild.runtime.portion import Portion, line_of
from kgbuild.runtime.schedule import Executor, Inline, Job, Notify, Pause, in_order
from kgbuild.runtime.versions import code_digest

if TYPE_CHECKING:
    from kgbuild.runtime.cluster import Cluster

# In characters: about a third of a second of the rules' work, and a full batch for a model.
BATCH_SIZE = 20_000


@dataclass(frozen=True, slots=True)
class Begun:
    """In a stream, before the first document's results: the engines that make them."""

    engines: dict[str, str]
    mode: str
    parsers: dict[str, str]  # by language


class Run(ExitStack):
    """A context manager, which stops its workers as it ends.

    Its streams also carry each `Failure`, `Skipped` and `Advance`, in the input's order.
    """

    def __init__(
        self, reading: ReadOptions, running: RunOptions, notify: Notify, warn: Notify
    ) -> None:
        super().__init__()
        self._reading, self._running = reading, running
        self._tell, self._told, self._warn = notify, set[str](), warn
        self.cache = Cache(cache_folder(running.cache_dir) if running.cache else None, warn)
        self.callback(self.cache.close)
        self.workers = 1

    def documents(self, given: Iterable[Given]) -> Iterator[Any]:
        """The documents in `given`, and the propositions."""
        stream = self._records(intake.find(given, self._reading))
        return (item for item in stream if not isinstance(item, Pause))

    def portions(
        self,
        given: Iterable[Given],
        options: Options,
        stage: Stage,
        *,
        keep_doubtful: bool = False,
        list_doubtful: bool = False,
    ) -> Iterator[Any]:
        """A `Portion` for each document. Bad options are refused here, before it is iterated.

        Triples of low confidence are kept, or listed as rejects, or else only counted.
        """
        pipeline, task = self._plan(options, stage)
        options = task.options
        size, found = intake.peek(intake.find(given, self._reading), machine.enough_input())
        if self._cluster:
            executor: Executor = self._cluster.executor(task.portable())
            [identity] = executor.submit([tasks.Identify()]).result()
            shelf = _Shelf(self.cache, task, lambda: identity)
        else:
            default = machine.default_workers(options, options.propositioner, size)
            executor = self._local(task, pipeline, self._running.workers or default)
            shelf = _Shelf(self.cache, task, partial(tasks.identity, pipeline))
        self.workers = executor.workers
        stream = _announced(intake.by_document(self._records(found)), pipeline, stage)
        done = in_order(map(shelf.look_up, stream), executor, BATCH_SIZE, most_deaths=10)
        return (
            item.without_doubtful(listed=list_doubtful)
            if isinstance(item, Portion) and not keep_doubtful
            else item
            for item in done
            if not isinstance(item, Pause)
        )

    def preview(self, given: Iterable[Given], options: Options) -> Iterator[tuple[Any, bool]]:
        """What `portions` would be given, each item beside whether its triples are cached."""
        pipeline, task = self._plan(options, "triples")
        shelf = _Shelf(self.cache, task, partial(tasks.identity, pipeline))
        for item in intake.by_document(self.documents(given)):
            yield item, isinstance(shelf.look_up(item), Portion)

    def _plan(self, options: Options, stage: Stage) -> tuple[Pipeline, tasks.Process]:
        pipeline = Pipeline(options, self._notify, Replies(self.cache))
        # Workers are told what "auto" came to here, so that none decides otherwise.
        options = replace(options, propositioner=pipeline.engines["propositioner"].split()[0])
        return pipeline, tasks.Process(options, stage, self.cache.folder)

    def _local(self, task: tasks.Process, pipeline: Pipeline, workers: int) -> Executor:
        return Inline(task.using(pipeline)) if workers == 1 else self._pool(task, workers)

    def _records(self, found: Iterable[Any]) -> Iterator[Any]:
        """Files are read apart even with one worker: only a process can be stopped if it hangs."""
        timeout = self._running.read_timeout
        if self._cluster:
            readers: Executor = self._cluster.executor(tasks.ReadApart(self._reading, timeout))
        else:
            count = self._running.workers or min(machine.cores(), 4 + self.workers // 4)
            readers = self._pool(tasks.Read(self._reading), count, timeout)
        read = in_order(
            intake.opened(found, self._reading, self.cache, self._warn), readers, batch_size=0
        )
        return chain.from_iterable(item if isinstance(item, list) else [item] for item in read)

    def _pool(self, task: Any, workers: int, timeout: float | None = None) -> Pool:
        pool = Pool(task, workers, self._notify, timeout)
        self.callback(pool.close)
        return pool

    @cached_property
    def _cluster(self) -> Cluster | None:
        if not self._running.cluster:
            return None
        from kgbuild.runtime.cluster import Cluster

        cluster = Cluster(self._running.cluster, self._notify)
        self.callback(cluster.close)
        return cluster

    def _notify(self, line: str) -> None:
        """Once, however many workers have the same to say."""
        if line not in self._told:
            self._told.add(line)
            self._tell(line)


def _announced(stream: Iterable[Any], pipeline: Pipeline, stage: Stage) -> Iterator[Any]:
    begun = False
    for item in stream:
        if not begun and isinstance(item, Document | list):
            begun = True
            yield _begun(pipeline, stage, from_propositions=isinstance(item, list))
        yield item
    if not begun:
        yield _begun(pipeline, stage, from_propositions=False)


def _begun(pipeline: Pipeline, stage: Stage, *, from_propositions: bool) -> Begun:
    mode = "prop" if from_propositions or stage == "propositions" else pipeline.options.mode
    engines = dict(pipeline.engines)
    if from_propositions or mode == "direct":
        del engines["propositioner"]
    if stage == "propositions":
        del engines["extractor"]
        engines.pop("relations", None)
    parsers = Parsers(pipeline.options)
    return Begun(engines, mode, {lang: parsers.name(lang) for lang in LANGUAGES})


class _Shelf:
    """The cached results of one task. A key has a document's content, and not its name."""

    def __init__(self, cache: Cache, task: tasks.Process, identity: Callable[[], str]) -> None:
        self._cache, self._identity = cache, identity
        self._task = repr((replace(task.options, offline=False), task.stage))
        self._prefix = self._describe()
        self._has_worked = False

    def look_up(self, item: Any) -> Any:
        """A document's stored `Portion`, or the `Job` that makes it. Anything else, as it is."""
        if isinstance(item, Document):
            name, size, records = item.id, len(item.text), [replace(item, id="")]
        elif isinstance(item, list):
            name, size, records = item[0].source.doc, sum(len(p.text) for p in item), item
        else:
            return item
        content = sha256(b"".join(map(line_of, records))).hexdigest()
        stored = self._cache.get("results", self._prefix + content)
        if portion := stored and Portion.unpack(stored, name):
            return portion
        return Job(name, item, size, partial(self._keep, content))

    def _keep(self, content: str, portion: Portion) -> Portion:
        if not self._has_worked:  # a model has no revision until its first use has fetched it
            self._has_worked, self._prefix = True, self._describe()
        if portion.complete and self._cache.folder:
            self._cache.put("results", self._prefix + content, portion.pack())
        return portion

    def _describe(self) -> str:
        return f"{code_digest()} {self._identity()} {self._task} " if self._cache.folder else ""
