"""Decodes bytes to text, detecting the encoding without regard to the locale."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from kgbuild.core import limits
from kgbuild.core.errors import InputError, UsageError

ASSUMED = "it is not UTF-8, so it was read as Windows-1252; if letters are wrong, use --encoding"

_BOM = "\ufeff"
_CHUNK = 1 << 16
_HEAD = 4000
_BINARY = "it holds binary data, not text"
_STRAY = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
_AS_WINDOWS = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")

Warn = Callable[[str], object]


def check_encoding(name: str) -> str:
    """The standard name of the encoding that a user asked for."""
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"unknown encoding {name!r}; some that work are utf-8, utf-16, cp1252 and mac-roman"
        ) from error


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if that is what begins with these bytes."""
    name = json.detect_encoding(head)
    # Binary data may begin with a zero too, but text with no byte-order mark is full of them.
    unmarked = name.endswith(("-le", "-be")) and head[:1000].count(0) > len(head[:1000]) * 0.3
    return name if unmarked or name in ("utf-16", "utf-32") else None


def is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def decode(data: bytes, encoding: str | None = None, warn: Warn | None = None) -> str:
    """The text in `data`, without its byte-order mark. `warn` is told of an assumed encoding."""
    return _decode(data, check_encoding(encoding) if encoding else wide_encoding(data), warn)


def _decode(data: bytes, name: str | None, warn: Warn | None) -> str:
    try:
        return data.decode(name or "utf-8").removeprefix(_BOM)
    except UnicodeError as error:
        if name:
            raise InputError(_invalid(name, error)) from error
    text = _as_windows(data).removeprefix(_BOM)
    check_text(text)
    if warn:
        warn(ASSUMED)
    return text


def check_text(text: str) -> None:
    """Refuse what decoded but is no text, such as a picture with the wrong extension."""
    if _is_binary(text[:_HEAD]):
        raise InputError(_BINARY)


def _is_binary(head: str) -> bool:
    return len(_CONTROL.findall(head)) > 2 + len(head) * 0.03


def _starts_binary(stream: IO[bytes]) -> bool:
    """So that a picture named .csv is one failure, not one for each newline byte in it."""
    head = stream.read(_HEAD)
    stream.seek(-len(head), io.SEEK_CUR)
    return not (head.startswith(b"{") or wide_encoding(head)) and _is_binary(head.decode("latin-1"))


def _invalid(name: str, error: UnicodeError) -> str:
    fault = (
        f"{error.reason} at byte {error.start}" if isinstance(error, UnicodeDecodeError) else error
    )
    return f"it is not valid {name} ({fault}); name its encoding with --encoding"


def _as_windows(data: bytes) -> str:
    """Windows-1252, or UTF-8 into which a few such bytes were pasted."""
    text = data.decode("utf-8", "surrogateescape")
    if len(_DECODED.findall(text)) < len(_STRAY.findall(text)):
        text = data.decode("ascii", "surrogateescape")
    return text.translate(_AS_WINDOWS)


def lines(
    stream: IO[bytes], encoding: str | None = None, warn: Warn | None = None
) -> Iterator[str | InputError]:
    """Each line with its ending, as soon as it arrives; an error in place of a bad one."""
    if stream.seekable() and _starts_binary(stream):
        yield InputError(_BINARY)
        return
    pieces = iter(partial(stream.readline, _CHUNK), b"")
    first = next(pieces, b"")
    name = check_encoding(encoding) if encoding else wide_encoding(first)
    if name and name.startswith(("utf-16", "utf-32")):
        pieces, name = _narrowed(chain([first], pieces), name), "utf-8"
    else:
        pieces = chain([first], pieces)
    try:
        for line in _joined(pieces):
            if line is None:
                yield limits.too_large("the line", limits.LINE_BYTES)
                continue
            try:
                text = _decode(line, name, warn)
            except InputError as error:
                yield error
                continue
            # A lone carriage return ends a line too.
            yield from io.StringIO(text, newline="") if text.find("\r", 0, -2) >= 0 else (text,)
    except UnicodeError as error:
        yield InputError(_invalid(encoding or "UTF-16", error))


def _narrowed(pieces: Iterable[bytes], name: str) -> Iterator[bytes]:
    """UTF-16 or UTF-32 as UTF-8, in which a newline byte is always a newline."""
    for text in codecs.iterdecode(pieces, name):
        yield from text.encode().splitlines(keepends=True)


def _joined(pieces: Iterable[bytes]) -> Iterator[bytes | None]:
    """Whole lines; None for one past the limit, which is never held in memory."""
    held: list[bytes] = []
    size = 0
    for piece in pieces:
        size += len(piece)
        if size <= limits.LINE_BYTES:
            held.append(piece)
        elif size - len(piece) <= limits.LINE_BYTES:
            held.clear()
            yield None
        if piece.endswith(b"\n"):
            if held:
                yield b"".join(held)
            held, size = [], 0
    if size and held:
        yield b"".join(held)
