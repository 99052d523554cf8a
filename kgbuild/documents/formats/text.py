"""Plain text stays as it is, so that offsets index the file."""

import unicodedata
from collections.abc import Iterator

from kgbuild.core import decoding
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    yield Document(name, decoded(data, options.encoding))


def decoded(data: bytes, encoding: str | None) -> str:
    """The text with no byte-order mark, "\\n" for every line ending, and accents composed."""
    text = decoding.decode(data, encoding)
    decoding.check_text(text)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
