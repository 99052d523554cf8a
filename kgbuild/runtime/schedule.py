"""Send jobs to an executor in batches, and give back what they yield in the order they came."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from kgbuild.core.errors import EngineError
from kgbuild.core.outcome import Failure

Notify: TypeAlias = Callable[[str], None]
# From a batch's items to one value for each.
Work: TypeAlias = Callable[[list[Any]], list[Any]]

# What may wait for its turn, for each worker. They bound the memory of a run of any length.
_BATCHES, _ITEMS, _BYTES = 4, 4096, 16_000_000
_JOBS_IN_A_BATCH = 256
_PATIENCE_SECONDS = 2.0


class WorkerDied(Exception):
    """The message says how. The job may be innocent."""


class TookTooLong(Exception):
    """The message names the limit."""


class Task(Protocol):
    """What a worker is to do, in a form that can be sent to it."""

    def start(self, notify: Notify) -> Work:
        """Called once in each worker; what it loads serves every batch."""


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self, timeout: float | None = None) -> list[Any]: ...


class Executor(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, items: list[Any]) -> Pending: ...


class Pause:
    """In a stream: more may be long in coming, so nothing should be held back for it."""


@dataclass(slots=True, eq=False)
class Job:
    """`finish` turns the worker's value for `item` into what takes the job's place."""

    name: str
    item: Any
    size: int
    finish: Callable[[Any], Any]
    batch: "_Batch | None" = None
    place: int = 0
    second_try: bool = False


@dataclass(slots=True, eq=False)
class _Batch:
    jobs: list[Job] = field(default_factory=list)
    size: int = 0
    pending: Pending | None = None

    def add(self, job: Job) -> None:
        job.batch, job.place = self, len(self.jobs)
        self.jobs.append(job)
        self.size += job.size


@dataclass(frozen=True, slots=True)
class Inline:
    """Works in this process, at the moment that a result is asked for."""

    work: Work
    items: list[Any] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    workers: int = 1

    def submit(self, items: list[Any]) -> "Inline":
        return Inline(self.work, items)

    def done(self) -> bool:
        return True

    def result(self, timeout: float | None = None) -> list[Any]:
        if not self.values:
            self.values.extend(self.work(self.items))
        return self.values


def in_order(
    stream: Iterable[Any], executor: Executor, batch_size: int, most_deaths: float = math.inf
) -> Iterator[Any]:
    """`stream`, with each `Job` replaced by its outcome or by a `Failure`.

    Anything else passes through in its place; its `size`, if it has one, counts as held. When
    `most_deaths` jobs in a row have each killed two workers, the jobs are not what is wrong.
    """
    queue = _Queue(executor, most_deaths)
    for item in stream:
        if isinstance(item, Pause):
            yield from queue.release(everything=True)
        elif isinstance(item, Job) and not queue.has_room(item.size, batch_size):
            queue.send()
            yield from queue.release()
        queue.add(item)
        if not queue.has_room(1, batch_size):
            queue.send()
        yield from queue.release()
    yield from queue.release(everything=True)


class _Queue:
    def __init__(self, executor: Executor, most_deaths: float) -> None:
        self._executor, self._most_deaths = executor, most_deaths
        self._waiting: deque[Any] = deque()
        self._filling = _Batch()
        self._sent = self._bytes = self._deaths = 0

    def has_room(self, size: int, batch_size: int) -> bool:
        batch = self._filling
        return batch.size + size <= batch_size and len(batch.jobs) < _JOBS_IN_A_BATCH

    def add(self, item: Any) -> None:
        self._waiting.append(item)
        self._bytes += getattr(item, "size", 0)
        if isinstance(item, Job):
            self._filling.add(item)

    def send(self) -> None:
        if self._filling.jobs:
            self._submit(self._filling)
            self._filling = _Batch()

    def release(self, *, everything: bool = False) -> Iterator[Any]:
        """What is ready at the front; more, by waiting for it, while the queue is too long."""
        if everything:
            self.send()
        while self._waiting and (everything or _is_ready(self._waiting[0]) or self._is_full()):
            item = self._waiting.popleft()
            self._bytes -= getattr(item, "size", 0)
            if isinstance(item, Job):
                yield from self._settle(item)
            else:
                if hasattr(item, "size"):  # an outcome from the cache breaks the row too
                    self._deaths = 0
                yield item

    def _is_full(self) -> bool:
        workers = self._executor.workers
        return (
            self._sent > _BATCHES * workers
            or len(self._waiting) > _ITEMS * workers
            or self._bytes > _BYTES * workers
        )

    def _submit(self, batch: _Batch) -> None:
        batch.pending = self._executor.submit([job.item for job in batch.jobs])
        self._sent += 1

    def _settle(self, job: Job) -> Iterator[Any]:
        if job.batch is self._filling:
            self.send()
        batch = job.batch
        assert batch is not None and batch.pending is not None
        try:
            try:
                values = batch.pending.result(_PATIENCE_SECONDS)
            except TimeoutError:
                yield Pause()
                values = batch.pending.result()
        except WorkerDied as death:
            if not job.second_try:
                self._try_each_alone(batch, job.place)
                yield from self._settle(job)
                return
            outcome = self._blame(job, death)
        except TookTooLong as limit:
            outcome = Failure(job.name, str(limit))
        else:
            self._deaths = 0
            outcome = job.finish(values[job.place])
        self._sent -= job is batch.jobs[-1]
        job.batch = None
        yield outcome

    def _try_each_alone(self, batch: _Batch, first: int) -> None:
        """If one of them killed the worker it will do so again, and the others are saved."""
        self._sent -= 1
        for job in batch.jobs[first:]:
            alone = _Batch()
            alone.add(job)
            job.second_try = True
            self._submit(alone)

    def _blame(self, job: Job, death: WorkerDied) -> Failure:
        self._deaths += 1
        if self._deaths >= self._most_deaths:
            raise EngineError(
                f"the workers keep dying, whatever they are given ({death}). "
                "If memory is short, try fewer --workers."
            )
        return Failure(job.name, f"its worker died twice ({death})")


def _is_ready(item: Any) -> bool:
    if not isinstance(item, Job):
        return True
    return item.batch is not None and item.batch.pending is not None and item.batch.pending.done()
