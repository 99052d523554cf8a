"""Files to documents, and documents to clean passages."""

from kgbuild.documents.discovery import Input, discover
from kgbuild.documents.formats import FORMATS
from kgbuild.documents.items import Skipped
from kgbuild.documents.passages import removed
from kgbuild.documents.reading import described, read_bytes, read_input

__all__ = [
    "FORMATS",
    "Input",
    "Skipped",
    "described",
    "discover",
    "read_bytes",
    "read_input",
    "removed",
]
