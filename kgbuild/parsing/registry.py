"""Choosing each language's parser, and loading it on first need."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.core.errors import EngineError, UsageError
from kgbuild.core.options import Options
from kgbuild.models import catalog

if TYPE_CHECKING:
    from kgbuild.syntax.analysis import Parser


class Parsers:
    """With spaCy, `parser_model` names pipelines, separated by commas. Each one serves its own
    language, and the other languages keep their defaults. With Stanza it names a package.
    """

    def __init__(self, options: Options, notify: Callable[[str], None] = lambda _: None) -> None:
        if options.parser not in ("spacy", "stanza"):
            raise UsageError(f"unknown parser '{options.parser}': choose spacy or stanza")
        self._options = options
        self._notify = notify
        self._loaded: dict[str, Parser] = {}
        self._pipelines = dict(catalog.PARSERS)
        if options.parser == "spacy" and options.parser_model:
            self._pipelines |= _by_language(options.parser_model)

    def get(self, lang: str) -> Parser:
        if lang not in self._loaded:
            self._loaded[lang] = self._load(lang)
        return self._loaded[lang]

    def name(self, lang: str) -> str:
        """What `get(lang).name` will be, without loading anything."""
        if self._options.parser == "stanza":
            return f"stanza {lang} {self._options.parser_model or 'default'}"
        return self._pipelines[lang]

    def fingerprint(self) -> str:
        """Changes when any language's parser does. It loads nothing."""
        parser = self._options.parser
        try:
            parts = [parser, metadata.version(parser)]
        except metadata.PackageNotFoundError:
            parts = [parser]
        if parser == "stanza":
            return " ".join([*parts, self._options.parser_model or "default"])
        return " ".join([*parts, *map(_revision, self._pipelines.values())])

    def _load(self, lang: str) -> Parser:
        options = self._options
        if options.parser == "stanza":
            from kgbuild.parsing.stanza_parser import StanzaParser

            package = options.parser_model or "default"
            return StanzaParser(lang, self.name(lang), package, options.offline, self._notify)
        from kgbuild.models.download import ensure_pipeline
        from kgbuild.parsing.spacy.parser import SpacyParser

        name = self.name(lang)
        folder = ensure_pipeline(name, offline=options.offline, notify=self._notify)
        return SpacyParser(lang, name, folder)


def _by_language(names: str) -> dict[str, str]:
    chosen = {}
    for name in [names] if Path(names).is_dir() else map(str.strip, names.split(",")):
        lang = catalog.language_of_pipeline(name)
        if lang is None:
            raise EngineError(
                f"the parser '{name}' is not a spaCy pipeline's folder, an installed pipeline, or "
                "one that kgbuild can fetch. 'kgbuild models list' shows those."
            )
        if lang not in catalog.PARSERS:
            raise EngineError(
                f"the parser {name} is for the language '{lang}'; "
                f"kgbuild reads {', '.join(catalog.PARSERS)}"
            )
        chosen[lang] = name
    return chosen


def _revision(name: str) -> str:
    folder = None if name in catalog.MODELS else catalog.find_pipeline(name)
    if folder is None:
        return f"{name}-{catalog.pipeline_version(name)}"
    # A pipeline of the user's own may be trained again under the same version.
    files = sorted((str(path), path.stat()) for path in folder.rglob("*") if path.is_file())
    stamps = repr([(path, stat.st_size, stat.st_mtime_ns) for path, stat in files])
    return f"{name}-{hashlib.sha256(stamps.encode()).hexdigest()[:16]}"
