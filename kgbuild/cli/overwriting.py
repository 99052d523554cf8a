"""Refuses an output that would replace a file which the same run reads or writes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from kgbuild.core.errors import UsageError
from kgbuild.core.options import ReadOptions

Paths: TypeAlias = Iterable[str | Path | None]


def check_paths(outputs: Paths, inputs: Paths, reading: ReadOptions | None = None) -> None:
    """With `reading`, the files that the run would find in the input folders count too."""
    named = [str(path) for path in inputs if path and str(path) != "-"]
    targets = [str(path) for path in outputs if path]
    if reading and any(map(_has_content, targets)):
        named += _files_in([path for path in named if os.path.isdir(path)], reading)
    taken = dict.fromkeys(map(_place, named), "an input")
    for path in targets:
        place = _place(path)
        if place in taken and path != os.devnull:
            name = "standard output" if path == "-" else path
            raise UsageError(f"cannot write {name}: it is also {taken[place]}")
        taken[place] = "another output"


def _files_in(folders: list[str], reading: ReadOptions) -> Iterator[str]:
    """Discovery passes over kgbuild's own output, so a rerun may replace that."""
    from kgbuild.documents import Input, discover

    for found in discover(folders, reading):
        if isinstance(found, Input) and _has_content(str(found.path)):
            yield str(found.path)


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _place(path: str) -> object:
    """A file's identity, since some file systems give one file several spellings."""
    if path == "-":
        return path
    if os.path.isfile(path) and (status := os.stat(path)).st_ino:
        return status.st_dev, status.st_ino
    return os.path.realpath(path)
