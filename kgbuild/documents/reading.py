"""Reads an input's bytes into records. Any error becomes a failure that names the input."""

import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, cast

from kgbuild.core import decoding, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition
from kgbuild.documents.discovery import Input, cause_of
from kgbuild.documents.formats import (
    AUTO,
    FORMATS,
    Part,
    format_of,
    is_streamed,
    reason_to_pass_over,
)
from kgbuild.documents.items import Notice, Skipped
from kgbuild.documents.language import identify
from kgbuild.documents.origin import with_origin
from kgbuild.documents.parties import parties_of
from kgbuild.documents.passages import blocks_of

Read = Iterator[Document | Proposition | Failure | Skipped | Notice]

_FOREIGN = re.compile(
    r"\.(?:rtf|xml|svg|msg|pst|tex|ttl|nt|jsonld|graphml|gexf|toml|ya?ml|odt|odp|ppt|epub"
    r"|gz|tar|7z|rar|gif|mp[34])\Z",
    re.IGNORECASE,
)


def read_input(source: Input, options: ReadOptions) -> Read:
    """The records of one input, each as soon as it is read."""
    try:
        if source.path is None:
            yield from _Reading(options).read(source.name, sys.stdin.buffer, source.format)
        else:
            with source.path.open("rb") as file:
                if not is_streamed(source.format):
                    limits.check_file_size(source.path.stat().st_size)
                yield from _Reading(options).read(source.name, file, source.format)
    except OSError as error:
        yield Failure(source.name, cause_of(error))
    except InputError as error:
        yield Failure(source.name, str(error))


def read_bytes(name: str, data: bytes, format: str, options: ReadOptions) -> Read:
    """As `read_input`, for a file that was handed over as its bytes."""
    try:
        yield from _Reading(options).read(name, io.BytesIO(data), format)
    except InputError as error:
        yield Failure(name, str(error))


def described(document: Document, lang: str | None = None) -> Document:
    """The document with all that is found in it written out, as `kgbuild read` shows it."""
    found = replace(
        with_origin(document), lang=identify(document, lang), blocks=blocks_of(document)
    )
    return replace(found, parties=found.parties or parties_of(found))


class _Reading:
    """One input, and the files inside it, which share its limits."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._unpacked = 0
        self._names: Counter[str] = Counter()

    def read(self, name: str, stream: IO[bytes], format: str, depth: int = 0) -> Read:
        limits.check_container_depth(depth)
        if format == AUTO:
            head = _head(stream)
            format = _sniff(name, head, self._options.encoding)
            stream = cast(IO[bytes], io.BufferedReader(_Rewound(head, stream)))
        warnings: set[str] = set()
        if FORMATS[format].streamed:
            content: object = decoding.lines(stream, self._options.encoding, warnings.add)
        else:
            content = data = stream.read(limits.FILE_BYTES + 1)
            limits.check_file_size(len(data))
        for found in FORMATS[format].read(name, content, self._options):
            if isinstance(found, Part):
                yield from self._part(found, depth + 1)
            else:
                yield with_origin(found) if isinstance(found, Document) else found
        yield from (Notice(name, warning) for warning in warnings)

    def _part(self, part: Part, depth: int) -> Read:
        file = part.name.rpartition("#")[2]
        if not part.format and (reason := reason_to_pass_over(file)):
            yield Skipped(part.name, reason)
            return
        self._unpacked += len(part.data)
        limits.check_contents_size(self._unpacked)
        # Two attachments may have one name.
        self._names[part.name] += 1
        name = part.name + (f"#{n}" if (n := self._names[part.name]) > 1 else "")
        try:
            yield from self.read(
                name, io.BytesIO(part.data), part.format or format_of(file) or AUTO, depth
            )
        except InputError as error:
            if self._unpacked > limits.CONTENTS_BYTES:
                raise
            yield Failure(name, str(error))


def _head(stream: IO[bytes]) -> bytes:
    """Up to the first line that is not blank, and no more: the rest may be slow to come."""
    head = b""
    while len(head) < 1 << 16 and not head.strip(b" \t\r\n\x00\xef\xbb\xbf\xff\xfe"):
        if not (line := stream.readline(4096)):
            break
        head += line
    return head


def _sniff(name: str, head: bytes, encoding: str | None) -> str:
    if foreign := _FOREIGN.search(name):
        raise InputError(
            f"kgbuild does not read {foreign[0].lower()} files; it reads {', '.join(FORMATS)} "
            "(--input-format names the format of a file whose extension is misleading)"
        )
    for format, entry in FORMATS.items():
        if head.startswith(entry.signatures):
            return format
    text = head.decode(encoding or decoding.wide_encoding(head) or "utf-8", "replace")
    starts = ("{", "[") if name.lower().endswith(".json") else ("{",)
    return "jsonl" if text.lstrip("\ufeff \t\r\n").startswith(starts) else "text"


class _Rewound(io.RawIOBase):
    """A stream that cannot seek, with the bytes already taken from it put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._more = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._more(len(buffer))
        buffer[: len(data)] = data
        return len(data)
