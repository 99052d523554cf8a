"""Bytes to text, whatever saved them and whatever the locale."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from kgbuild.core import limits
from kgbuild.core.errors import InputError, UsageError

# UTF-32's marks come first because one of them begins with one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BOM = "\ufeff"
_CHUNK = 1 << 16
_HEAD = 4000
_BINARY = "it holds binary data, not text"
_STRAY = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
_AS_WINDOWS = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}
_HIGH_RUN = re.compile(rb"[\x81-\x84\x86-\x94\xa1-\xff]{4,}")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_NAME_IT = "name its encoding with --encoding"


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
    """UTF-16 or UTF-32, known by a byte-order mark or by zeros in every other byte."""
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    head = head[:1000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) * 0.3 and min(even, odd) <= len(head) * 0.02:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`, without its byte-order mark."""
    return _decode(data, check_encoding(encoding) if encoding else wide_encoding(data))


def _decode(data: bytes, name: str | None) -> str:
    try:
        return data.decode(name or "utf-8").removeprefix(_BOM)
    except UnicodeError as error:
        if name:
            raise InputError(_invalid(name, error)) from error
    return _legacy(data).removeprefix(_BOM)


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
    return f"it is not valid {name} ({getattr(error, 'reason', error)}); {_NAME_IT}"


def _legacy(data: bytes) -> str:
    """Windows-1252, or UTF-8 into which a few such bytes were pasted."""
    mixed = data.decode("utf-8", "surrogateescape")
    if len(_DECODED.findall(mixed)) >= len(_STRAY.findall(mixed)):
        return mixed.translate(_AS_WINDOWS)
    text = data.decode("ascii", "surrogateescape").translate(_AS_WINDOWS)
    check_text(text)
    # Western text has an accent here and there; whole words of them are another alphabet.
    if sum(map(len, _HIGH_RUN.findall(data))) > len(data) * 0.2:
        raise InputError(f"it is not UTF-8, UTF-16 or Windows-1252; {_NAME_IT}")
    return text


def lines(stream: IO[bytes], encoding: str | None = None) -> Iterator[str | InputError]:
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
                text = _decode(line, name)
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
