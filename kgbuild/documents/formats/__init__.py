"""The registry of input formats. To add one, write its module here and list it in `FORMATS`.

A module has `read(name, data, options)`, and is imported only when a file needs it.
"""

import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from kgbuild.core.errors import UsageError


@dataclass(frozen=True, slots=True)
class Format:
    """`read` is given the lines of a `streamed` format as they come, and the bytes of any other.

    `signatures` are first bytes that tell the format of a file with no known extension.
    `own_output` is a regular expression for the start of such a file that kgbuild wrote.
    """

    module: str
    extensions: tuple[str, ...]
    streamed: bool = False
    signatures: tuple[bytes, ...] = ()
    own_output: str | None = None

    @property
    def read(self) -> Callable[..., Iterator[Any]]:
        return importlib.import_module(f"{__name__}.{self.module}").read


FORMATS = {
    "text": Format("text", ("txt", "text"), own_output=r"\A# kgbuild aliases"),
    "markdown": Format("markdown", ("md", "markdown", "mdown")),
    "html": Format(
        "html", ("html", "htm", "xhtml"), own_output=r'<meta name="generator" content="kgbuild'
    ),
    "pdf": Format("pdf", ("pdf",), signatures=(b"%PDF-",)),
    "docx": Format("docx", ("docx", "docm"), signatures=(b"PK\x03\x04", b"\xd0\xcf\x11\xe0")),
    "jsonl": Format(
        "jsonl",
        ("jsonl", "ndjson"),
        streamed=True,
        own_output=r'\A\s*\{\s*"v": ?\d+, ?"kind": ?"(?:proposition|triple|reject)"'
        # A user may write document records too, but `read` gives each a title, lang and meta.
        r'|\A\{"v": \d+, "kind": "document", "id": .*, "title": .*, "lang": .*, "meta": '
        r'|\A\{"doc": .*, "stage": .*, "reason": ',
    ),
    "csv": Format(
        "csv",
        ("csv", "tsv"),
        streamed=True,
        own_output=r'\A"?(?:claim_id"?[,;]"?subject|id:ID"?,|:START_ID"?,|# kgbuild aliases)',
    ),
}
# The format of standard input, a pipe or a file with a strange name: its first bytes decide.
AUTO = "auto"

_BY_EXTENSION = {ending: name for name, entry in FORMATS.items() for ending in entry.extensions}


def extension_of(file_name: str) -> str:
    return PurePosixPath(file_name).suffix[1:].lower()


def format_of(file_name: str) -> str | None:
    return _BY_EXTENSION.get(extension_of(file_name))


def format_named(name: str) -> str:
    """The format that a user means by its name or by one of its extensions."""
    word = name.lower().lstrip(".")
    if found := (word if word in FORMATS else _BY_EXTENSION.get(word)):
        return found
    raise UsageError(f"unknown input format {name!r}; choose from {', '.join(FORMATS)}")


def is_streamed(format: str) -> bool:
    """Whether a file may hold many records, which are best read as they come."""
    return format == AUTO or FORMATS[format].streamed
