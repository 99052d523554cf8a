"""Atomic writes: an output file is complete or absent, never half written."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError, UsageError

_DRAFT = re.compile(r"\.kgbuild-(\d+)-[0-9a-f]+\.tmp")


def check_output(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot be written, before any work is spent on it."""
    try:
        fault = _fault(Path(path))
    except (OSError, RuntimeError) as error:  # a name too long, a loop of links
        fault = getattr(error, "strerror", None) or str(error)
    if fault:
        raise UsageError(f"cannot write {path}: {fault}")


def _fault(path: Path) -> str | None:
    if path.is_dir():
        return "it is a folder; name a file"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if is_stream(path):
        return None
    folder = path.resolve().parent
    if not folder.is_dir():
        return f"the folder {path.parent} does not exist"
    # Permissions do not tell of a read-only or virtual file system; trying does.
    probe = _draft_in(folder)
    probe.touch(exist_ok=False)
    probe.unlink()
    return None


@contextmanager
def atomic(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    try:
        with open(path, "ab") if is_stream(Path(path)) else _replacing(Path(path)) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KgbuildError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()  # a link stays a link
    _sweep(target.parent)
    draft = _draft_in(target.parent)
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            if not file.closed:  # some writers close what they are given
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """A device or a pipe, such as /dev/stdout, is written to and never replaced."""
    if path.as_posix().startswith(("/dev/std", "/dev/fd/")):  # even when redirected to a file
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


def _draft_in(folder: Path) -> Path:
    return folder / f".kgbuild-{os.getpid()}-{os.urandom(4).hex()}.tmp"


def _sweep(folder: Path) -> None:
    """Remove the drafts of runs that were killed."""
    for draft in folder.glob(".kgbuild-*.tmp"):
        import psutil

        if (found := _DRAFT.fullmatch(draft.name)) and not psutil.pid_exists(int(found[1])):
            with suppress(OSError):
                draft.unlink()
