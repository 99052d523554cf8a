"""The registry of input formats. To add one, write its module here and list it in `FORMATS`.

A module has `read(name, data, options)`, which yields records, failures and the `Part`s that the
file holds. It is imported only when a file needs it.
"""

import importlib
import importlib.util
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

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


class Part(NamedTuple):
    """A file inside another. With no `format`, the extension of its `name` decides."""

    name: str
    data: bytes
    format: str | None = None


FORMATS = {
    "text": Format("text", ("txt", "text"), own_output=r"\A# kgbuild aliases"),
    "markdown": Format("markdown", ("md", "markdown", "mdown")),
    "html": Format(
        "html", ("html", "htm", "xhtml"), own_output=r'<meta name="generator" content="kgbuild'
    ),
    "pdf": Format("pdf", ("pdf",), signatures=(b"%PDF-",)),
    "docx": Format("docx", ("docx", "docm"), signatures=(b"\xd0\xcf\x11\xe0",)),
    "xlsx": Format("spreadsheet", ("xlsx", "xlsm", "xlsb", "xls")),
    "ods": Format("spreadsheet", ("ods",)),
    "pptx": Format("slides", ("pptx", "pptm")),
    "eml": Format("mail", ("eml",), signatures=(b"Message-ID: ", b"Return-Path: ", b"Received: ")),
    "mbox": Format("mbox", ("mbox", "mbx")),
    "zip": Format("archive", ("zip",), signatures=(b"PK\x03\x04",)),
    "image": Format(
        "ocr",
        ("png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp"),
        signatures=(b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*"),
    ),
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
NEEDS_OCR = "to read it by OCR, run: pip install 'kgbuild[ocr]'"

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


def has_ocr() -> bool:
    return importlib.util.find_spec("rapidocr") is not None


def is_hidden(file_name: str) -> bool:
    # Word keeps a "~$" lock file beside each open document.
    return file_name.startswith((".", "~$")) or file_name == "__MACOSX"


def reason_to_pass_over(file_name: str) -> str | None:
    """Why a file that the user did not name is not read: its type."""
    format, extension = format_of(file_name), extension_of(file_name)
    if format == "image" and not has_ocr():
        return f".{extension} (needs kgbuild[ocr])"
    if format:
        return None
    return f".{extension}" if extension.isalnum() and len(extension) < 10 else "other type"


def is_streamed(format: str) -> bool:
    """Whether a file may hold many records, which are best read as they come."""
    return format == AUTO or FORMATS[format].streamed
