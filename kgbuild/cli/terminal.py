"""Messages on standard error, and data on standard output."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from kgbuild.core.files import atomic

# Control characters, line separators, the overrides of writing direction, undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of `text`, with whatever a terminal would obey spelled out instead."""
    with suppress(UnicodeError):  # a file's name, from a locale that could not decode it
        text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(message: str, *, quiet: bool = False) -> None:
    """Tell the user. The message is never read as markup."""
    if not quiet:
        _write("\n".join(map(printable, message.split("\n"))))


def warn(message: str) -> None:
    _write(f"{_label('warning:', 33)} {printable(message)}")


def complain(message: str) -> None:
    lines = "\n".join(map(printable, message.split("\n")))
    _write(f"{_label('error:', 31)} {lines}")


def interactive() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _label(word: str, colour: int) -> str:
    coloured = interactive() and not os.environ.get("NO_COLOR")
    return f"\x1b[1;{colour}m{word}\x1b[0m" if coloured else word


def _write(text: str) -> None:
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:  # that nobody reads the messages is no reason to stop the work
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Send what is yet to be written to a broken stream nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def destination(path: Path | None) -> Iterator[BinaryIO]:
    """The file at `path`, written atomically; standard output for None or `-`."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic(path) as file:
            yield file
