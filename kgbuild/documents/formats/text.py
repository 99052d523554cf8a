"""Plain text stays as it is, so that offsets index the file."""

import unicodedata
from collections.abc import Iterator

from kgbuild.core import decoding
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.items import Notice


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Notice]:
    text, notices = decoded(name, data, options.encoding)
    yield Document(name, normalised(text))
    yield from notices


def decoded(name: str, data: bytes, encoding: str | None) -> tuple[str, list[Notice]]:
    """The text of a file, and a warning if its encoding had to be assumed."""
    warnings: list[str] = []
    text = decoding.decode(data, encoding, warnings.append)
    decoding.check_text(text)
    return text, [Notice(name, warning) for warning in warnings]


def normalised(text: str) -> str:
    """The text with "\\n" for every line ending, and accents composed."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
