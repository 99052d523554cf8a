"""Turns the given inputs into a stream of records, and leaves slow files to the workers."""

import math
import os
import select
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from itertools import chain, groupby
from typing import Any, TypeAlias

from kgbuild import documents
from kgbuild.core import jsonl, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition, digest
from kgbuild.documents import Input
from kgbuild.documents.discovery import cause_of
from kgbuild.documents.formats import has_ocr
from kgbuild.documents.items import Notice
from kgbuild.documents.origin import with_origin
from kgbuild.runtime.cache import Cache
from kgbuild.runtime.schedule import Job, Notify, Pause
from kgbuild.runtime.versions import code_digest, library_versions

Given: TypeAlias = str | os.PathLike[str] | Document | Proposition
_PassOn: TypeAlias = Callable[[list[Any]], Iterable[Any]]


@dataclass(frozen=True, slots=True)
class Advance:
    """In a stream: this many more bytes of the input lie behind."""

    amount: int


def find(given: Iterable[Given], options: ReadOptions) -> Iterator[Any]:
    """Paths become the inputs under them; records stay as they are."""
    for are_records, run in groupby(given, lambda x: isinstance(x, Document | Proposition)):
        group: Iterator[Any] = run
        yield from group if are_records else documents.discover(group, options)


def size_of(found: Any) -> float:
    """In bytes; a pipe may hold any amount."""
    if isinstance(found, Document | Proposition):
        return len(found.text)
    with suppress(OSError, ValueError):
        if isinstance(found, Input):
            status = found.path.stat() if found.path else os.fstat(sys.stdin.fileno())
            return status.st_size if stat.S_ISREG(status.st_mode) else math.inf
    return 0


def peek(found: Iterator[Any], enough: int) -> tuple[float, Iterator[Any]]:
    """The size of the inputs, counted no further than `enough`, and the inputs again."""
    seen, size = [], 0.0
    for item in found:
        seen.append(item)
        size += size_of(item)
        if size >= enough:
            break
    return size, chain(seen, found)


def opened(
    found: Iterable[Any], options: ReadOptions, cache: Cache, warn: Notify = lambda line: None
) -> Iterator[Any]:
    """Each input's records, or a `Job` for `tasks.Read`; anything else passes through."""
    ids = _Ids()
    for item in found:
        if isinstance(item, Document):
            yield with_origin(item)
        elif not isinstance(item, Input):
            yield item
        elif (size := size_of(item)) == math.inf:
            yield from _piped(
                item, _passed_on(item, documents.read_input(item, options), ids, warn)
            )
        elif item.streamed or item.format == "text":
            records = documents.read_input(item, options)
            yield from _measured(_passed_on(item, records, ids, warn), int(size))
        else:
            yield _whole(item, options, cache, partial(_passed_on, item, ids=ids, warn=warn))
            yield Advance(int(size))


class _Ids:
    """Tells apart rows that have one id and different texts, as row 1 of two tables has."""

    def __init__(self) -> None:
        self._texts: dict[int, int] = {}  # hashes, since there may be millions

    def distinct(self, document: Document, file: str) -> Document:
        if document.id.startswith(file):
            return document
        name, text, tries = document.id, hash(document.text), 0
        while self._texts.setdefault(hash(name), text) != text:
            tries += 1
            name = f"{file}#{document.id}" + (f"#{digest(document.text)}" if tries > 1 else "")
        return replace(document, id=name) if tries else document


def _passed_on(source: Input, records: Iterable[Any], ids: _Ids, warn: Notify) -> Iterator[Any]:
    for record in records:
        if isinstance(record, Notice):
            warn(str(record))
        else:
            yield ids.distinct(record, source.name) if isinstance(record, Document) else record


def _measured(records: Iterable[Any], size: int) -> Iterator[Any]:
    for record in records:
        step = min(size, int(size_of(record)))
        size -= step
        yield from (record, Advance(step))
    if size:
        yield Advance(size)


def _piped(source: Input, records: Iterable[Any]) -> Iterator[Any]:
    """Whoever feeds a pipe may be waiting for our answer to what it has sent so far."""
    yield Pause()
    for record in records:
        yield from (record, Advance(0))
        if source.path is None and _stdin_is_dry():
            yield Pause()


def _stdin_is_dry() -> bool:
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # not a descriptor that can be asked, as on Windows
        return False


def _whole(
    source: Input, options: ReadOptions, cache: Cache, pass_on: _PassOn
) -> Document | Failure | Job:
    assert source.path is not None
    try:
        limits.check_file_size(source.path.stat().st_size)
        data = source.path.read_bytes()
    except OSError as error:
        return Failure(source.name, cause_of(error))
    except InputError as error:
        return Failure(source.name, str(error))
    software = code_digest(), library_versions(), has_ocr()
    key = repr(
        (software, source.format, options.encoding, options.text_field, sha256(data).hexdigest())
    )
    if stored := cache.get("texts", key):
        document: Any = jsonl.from_json(jsonl.parse(stored.decode()))
        return replace(document, id=source.name)
    item = source.name, data, source.format
    return Job(source.name, item, len(data), partial(_keep, cache, key, source.name, pass_on))


def _keep(cache: Cache, key: str, name: str, pass_on: _PassOn, found: list[Any]) -> list[Any]:
    """Only a file that is one document is kept. A failure or a warning must be named again."""
    if len(found) == 1 and isinstance(found[0], Document) and found[0].id == name:
        cache.put("texts", key, jsonl.dumps(found[0]).encode())
    return list(pass_on(found))


def by_document(stream: Iterable[Any]) -> Iterator[Any]:
    """Each run of one document's propositions as a list, however the stream is broken up."""
    run: list[Proposition] = []
    for item in stream:
        joins = isinstance(item, Proposition) and (not run or run[0].source.doc == item.source.doc)
        if run and not joins and isinstance(item, Document | Proposition):
            yield run
            run = []
        if isinstance(item, Proposition):
            run.append(item)
        else:
            yield item
    if run:
        yield run
