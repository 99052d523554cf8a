"""Finds the input files under the given paths, in the same order on every platform."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from kgbuild.core import decoding
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.documents.formats import (
    AUTO,
    FORMATS,
    format_named,
    format_of,
    is_hidden,
    is_streamed,
    reason_to_pass_over,
)
from kgbuild.documents.items import Skipped

STDIN = "stdin"


@dataclass(frozen=True, slots=True)
class Input:
    """Something to read. `name` is its document's id; standard input has no `path`."""

    name: str
    format: str
    path: Path | None

    @property
    def streamed(self) -> bool:
        """Whether it may hold many records, which are best read as they come."""
        return self.path is None or is_streamed(self.format)


def discover(
    paths: Iterable[str | os.PathLike[str]], options: ReadOptions
) -> Iterator[Input | Skipped | Failure]:
    """Each input once: paths as given, and a folder's files by name. "-" is standard input."""
    forced = format_named(options.input_format) if options.input_format else None
    if options.encoding:
        decoding.check_encoding(options.encoding)
    return _Search(options, forced).run(paths)


def cause_of(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]


class _Search:
    def __init__(self, options: ReadOptions, forced: str | None) -> None:
        self.options = options
        self.forced = forced
        self.seen: set[str] = set()

    def run(self, paths: Iterable[str | os.PathLike[str]]) -> Iterator[Input | Skipped | Failure]:
        for given in (os.fspath(path) for path in paths):
            if given == "-":
                yield Input(STDIN, self.forced or AUTO, None)
                continue
            path = Path(given)
            try:
                os.stat(given)
            except OSError as error:
                url = re.match(r"https?://", given)
                cause = "kgbuild reads files, not URLs; save the page first" if url else None
                yield Failure(given, cause or cause_of(error))
                continue
            if path.is_dir():
                yield from self._folder(path)
            elif self._is_new(path):
                yield Input(_name_of(path), self._format(path) or AUTO, path)

    def _is_new(self, path: Path) -> bool:
        """False for a file that was named twice, and for a link back to a folder already seen."""
        real = os.path.realpath(path)
        new = real not in self.seen
        self.seen.add(real)
        return new

    def _format(self, path: Path) -> str | None:
        return self.forced or format_of(path.name)

    def _folder(self, root: Path) -> Iterator[Input | Skipped | Failure]:
        waiting = [root]
        while waiting:
            path = waiting.pop()
            try:
                if path is not root and (reason := self._reason_to_skip(path, root)):
                    yield Skipped(_name_of(path), reason)
                elif not self._is_new(path):
                    yield Skipped(_name_of(path), "duplicate")
                elif path.is_dir():
                    waiting += sorted(path.iterdir(), key=os.fsencode, reverse=True)
                else:
                    yield Input(_name_of(path), self._format(path) or AUTO, path)
            except OSError as error:
                yield Failure(_name_of(path), cause_of(error))

    def _reason_to_skip(self, path: Path, root: Path) -> str | None:
        if is_hidden(path.name):
            return "hidden"
        if _matches(path, root, self.options.exclude):
            return "excluded"
        if path.is_dir():
            return None
        if self.options.include and not _matches(path, root, self.options.include):
            return "excluded"
        if not self.forced and (reason := reason_to_pass_over(path.name)):
            return reason
        kind = self._format(path)
        if kind is None or path.name == "kgbuild.toml" or (path.exists() and not path.is_file()):
            return "other type"
        return "kgbuild output" if _is_own_output(path, kind) else None


def _name_of(path: Path) -> str:
    whole = Path(os.path.abspath(path))
    here = Path.cwd()
    shown = whole.relative_to(here) if whole.is_relative_to(here) else whole
    # Through bytes, so that the name is the same in every locale.
    return os.fsencode(shown.as_posix()).decode("utf-8", "backslashreplace")


def _matches(path: Path, root: Path, globs: tuple[str, ...]) -> bool:
    """Whether a glob fits the file's name, its path, or a folder that holds it."""
    if not globs:
        return False
    inside = PurePosixPath(path.relative_to(root).as_posix())
    names = {_name_of(path), str(inside), *inside.parts, *map(str, inside.parents[:-1])}
    patterns = {glob.removeprefix("./").rstrip("/").lower() for glob in globs}
    patterns |= {pattern.replace("**/", "") for pattern in patterns}
    return any(fnmatchcase(name.lower(), pattern) for name in names for pattern in patterns)


def _is_own_output(path: Path, kind: str) -> bool:
    if not (pattern := FORMATS[kind].own_output):
        return False
    with path.open("rb") as file:
        head = file.read(1000)
    text = head.decode(decoding.wide_encoding(head) or "utf-8", "replace")
    return bool(re.search(pattern, text.removeprefix("\ufeff")))
