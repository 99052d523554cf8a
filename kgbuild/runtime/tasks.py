"""The two things that a worker does: read files, and run the pipeline on documents."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kgbuild import documents
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition
from kgbuild.pipeline.stages import Pipeline, Stage
from kgbuild.runtime.cache import Cache, Replies
from kgbuild.runtime.portion import Portion
from kgbuild.runtime.schedule import Notify, TookTooLong, Work
from kgbuild.runtime.versions import library_versions


@dataclass(frozen=True, slots=True)
class Read:
    """Each item is a file's name, bytes and format; its value lists its document and failures."""

    options: ReadOptions

    def start(self, notify: Notify) -> Work:
        return lambda files: [self._read(*file) for file in files]

    def _read(self, name: str, data: bytes, format: str) -> list[Any]:
        try:
            return list(documents.read_bytes(name, data, format, self.options))
        except Exception as error:
            return [Failure(name, f"its reader broke ({type(error).__name__}: {error})")]


@dataclass(frozen=True, slots=True)
class ReadApart:
    """`Read` in a child of the worker, for a cluster, which cannot stop a task that hangs."""

    options: ReadOptions
    timeout: float

    def start(self, notify: Notify) -> Work:
        from kgbuild.runtime.pool import Pool

        pool = Pool(Read(self.options), 1, notify, self.timeout)

        def read(files: list[Any]) -> list[Any]:
            try:
                return pool.submit(files).result()
            except TookTooLong as limit:
                return [[Failure(name, str(limit))] for name, *_ in files]

        return read


class Identify:
    """An item that asks a worker for its `identity` instead."""


@dataclass(frozen=True, slots=True)
class Process:
    """Each item is a document, or one document's propositions; its value is a `Portion`.

    `files` holds the bytes of the files that the options name, for a worker on another machine.
    """

    options: Options
    stage: Stage
    cache_folder: Path | None = None
    files: tuple[tuple[str, bytes], ...] = ()

    def portable(self) -> "Process":
        paths = {name: getattr(self.options, name) for name in ("schema", "prompt")}
        named = {name: Path(path) for name, path in paths.items() if path}
        files = tuple((name, path.read_bytes()) for name, path in named.items() if path.is_file())
        if self.options.relation_model:
            files += tuple(
                (path.name, path.read_bytes())
                for path in Path(self.options.relation_model).glob("*.npz")
            )
        return replace(self, cache_folder=None, files=files)

    def start(self, notify: Notify) -> Work:
        replies = Replies(Cache(self.cache_folder, notify)) if self.cache_folder else None
        return self.using(Pipeline(self._local_options(), notify, replies))

    def using(self, pipeline: Pipeline) -> Work:
        def process(items: list[Any]) -> list[Any]:
            if isinstance(items[0], Identify):
                return [identity(pipeline)]
            portions: list[Portion] = []
            for records in _calls(items):
                portions += map(Portion.of, pipeline.process(records, stage=self.stage))
            return portions

        return process

    def _local_options(self) -> Options:
        copies: dict[str, Any] = {}
        if not self.files:
            return self.options
        folder = tempfile.mkdtemp(prefix="kgbuild-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, data in self.files:
            if name.endswith(".npz"):
                copy, copies["relation_model"] = Path(folder, name), folder
            else:
                copy = Path(folder, name, Path(getattr(self.options, name)).name)
                copy.parent.mkdir()
                copies[name] = str(copy)
            copy.write_bytes(data)
        return replace(self.options, **copies)


def identity(pipeline: Pipeline) -> str:
    """The models and libraries that a pipeline would use on this machine."""
    return f"{pipeline.fingerprint()} {library_versions()}"


def _calls(items: list[Any]) -> list[list[Document | Proposition]]:
    """The items' records, divided only where two runs of propositions would be taken for one."""
    calls: list[list[Document | Proposition]] = [[]]
    for item in items:
        last = calls[-1][-1] if calls[-1] else None
        if isinstance(item, Document):
            calls[-1].append(item)
        elif isinstance(last, Proposition) and last.source.doc == item[0].source.doc:
            calls.append(list(item))
        else:
            calls[-1] += item
    return calls
