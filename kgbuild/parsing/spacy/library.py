"""Chooses the spaCy pipeline for each language."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.core.errors import EngineError
from kgbuild.core.options import Options
from kgbuild.models import catalog

if TYPE_CHECKING:
    from kgbuild.syntax.analysis import Parser


class SpacyLibrary:
    """`parser_model` names pipelines, separated by commas. Each one serves its own language, and
    the other languages keep their defaults."""

    def __init__(self, options: Options) -> None:
        self._offline = options.offline
        self._pipelines = dict(catalog.PARSERS)
        if options.parser_model:
            self._pipelines |= _by_language(options.parser_model)

    def name(self, lang: str) -> str:
        return self._pipelines[lang]

    def revisions(self) -> list[str]:
        return [_revision(name) for name in self._pipelines.values()]

    def load(self, lang: str, notify: Callable[[str], None]) -> "Parser":
        from kgbuild.models.download import ensure_pipeline
        from kgbuild.parsing.spacy.parser import SpacyParser

        name = self.name(lang)
        return SpacyParser(lang, name, ensure_pipeline(name, offline=self._offline, notify=notify))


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
