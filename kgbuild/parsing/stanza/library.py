"""Loads Stanza's models, and fetches those that are missing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import EngineError, require
from kgbuild.core.options import Options

if TYPE_CHECKING:
    from kgbuild.syntax.analysis import Parser

# Stanza adds the splitter of contractions by itself where a language has one.
PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
WITHOUT_ENTITIES = ("pt",)


class StanzaLibrary:
    """`parser_model` names a package: a treebank such as "ewt", or a set such as "default_fast"."""

    def __init__(self, options: Options) -> None:
        self._offline = options.offline
        self._package = options.parser_model or "default"

    def name(self, lang: str) -> str:
        return f"stanza {lang} {self._package}"

    def revisions(self) -> list[str]:
        return [self._package]

    def load(self, lang: str, notify: Callable[[str], None]) -> "Parser":
        from kgbuild.parsing.stanza.parser import StanzaParser

        return StanzaParser(lang, self.name(lang), self._pipeline(lang, notify))

    def _processors(self, lang: str) -> dict[str, str]:
        """A treebank has no entity model, and Stanza would silently go without one."""
        processors = dict.fromkeys(PROCESSORS, self._package)
        if lang not in WITHOUT_ENTITIES:
            processors["ner"] = self._package if self._package.startswith("default") else "default"
        return processors

    def _pipeline(self, lang: str, notify: Callable[[str], None]) -> Any:
        from kgbuild.models.hub import first_line

        stanza = require("stanza", "stanza")
        processors = self._processors(lang)
        settings = {"package": None, "processors": processors, "logging_level": "ERROR"}
        try:
            return stanza.Pipeline(lang, download_method=None, **settings)
        except Exception as error:  # Stanza has no one class for a missing model
            cause = error
        if not self._offline:
            notify(
                f"Fetching Stanza's '{lang}' models (several hundred MB; licences vary by treebank)"
            )
            try:
                reuse = stanza.DownloadMethod.REUSE_RESOURCES
                return stanza.Pipeline(lang, download_method=reuse, **settings)
            except Exception as error:
                cause = error
        raise EngineError(
            f"Stanza's '{lang}' models cannot be loaded ({first_line(cause)}). With a network, "
            f"run: python -c \"import stanza; stanza.download('{lang}', package=None, "
            f'processors={processors})"'
        ) from cause
