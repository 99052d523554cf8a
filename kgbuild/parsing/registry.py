"""The parsing libraries that `--parser` can name, and each language's parser, loaded on need."""

from __future__ import annotations

from collections.abc import Callable
from importlib import metadata
from typing import TYPE_CHECKING, Protocol

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.parsing.spacy.library import SpacyLibrary
from kgbuild.parsing.stanza.library import StanzaLibrary

if TYPE_CHECKING:
    from kgbuild.syntax.analysis import Parser


class Library(Protocol):
    """Built from the run's `Options`. Only `load` may import the library or read a model."""

    def name(self, lang: str) -> str:
        """The name of this language's parser."""

    def revisions(self) -> list[str]:
        """Changes when any language's model does."""

    def load(self, lang: str, notify: Callable[[str], None]) -> Parser: ...


# By the name of the library's package.
LIBRARIES: dict[str, Callable[[Options], Library]] = {
    "spacy": SpacyLibrary,
    "stanza": StanzaLibrary,
}


class Parsers:
    def __init__(self, options: Options, notify: Callable[[str], None] = lambda _: None) -> None:
        if options.parser not in LIBRARIES:
            raise UsageError(f"unknown parser '{options.parser}': choose {' or '.join(LIBRARIES)}")
        self._package = options.parser
        self._library = LIBRARIES[options.parser](options)
        self._notify = notify
        self._loaded: dict[str, Parser] = {}

    def get(self, lang: str) -> Parser:
        if lang not in self._loaded:
            self._loaded[lang] = self._library.load(lang, self._notify)
        return self._loaded[lang]

    def name(self, lang: str) -> str:
        """What `get(lang).name` will be, without loading anything."""
        return self._library.name(lang)

    def fingerprint(self) -> str:
        """Changes when any language's parser does. It loads nothing."""
        versions = [found.version for found in metadata.distributions(name=self._package)]
        return " ".join([self._package, *versions[:1], *self._library.revisions()])
