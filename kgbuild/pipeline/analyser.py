"""From documents to analyses: passages, parses, names and references."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from kgbuild.core.errors import EngineError, InputError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.documents.passages import passages
from kgbuild.extractors.standard import is_general, is_used
from kgbuild.parsing.registry import Parsers
from kgbuild.references import resolve
from kgbuild.syntax.analysis import Analysis, Parser, assemble
from kgbuild.syntax.entities import TYPES, Mention, impose

if TYPE_CHECKING:
    from kgbuild.extractors.gliner import GlinerNames
    from kgbuild.extractors.standard.finder import Finder, Readings


class Analysed(NamedTuple):
    analysis: Analysis
    readings: "Readings | None"  # what the relation model saw


class Analyser:
    def __init__(self, options: Options, notify: Callable[[str], None]) -> None:
        self._options = options
        self._notify = notify
        self.parsers = Parsers(options, notify)

    def analyse(
        self,
        documents: Sequence[Document],
        langs: Sequence[str],
        mentions: Mapping[str, Sequence[Mention]] | None = None,
    ) -> list[Analysis]:
        return [analysis for analysis, _ in self.read(documents, langs, mentions)]

    def read(
        self,
        documents: Sequence[Document],
        langs: Sequence[str],
        mentions: Mapping[str, Sequence[Mention]] | None = None,
    ) -> list[Analysed]:
        """Names are the given `mentions`, else GLiNER's if it was chosen.

        Else they are the relation model's, and the parser's where that model does not run.
        """
        analysed = []
        for analysis in self.parse(documents, langs):
            given = (mentions or {}).get(analysis.document.id)
            found = given
            if given is None and self._options.ner == "gliner":
                found = self._gliner.mentions(analysis)
            readings = self._read(analysis, name=found is None)
            if found is not None:
                impose(analysis, found)
            # The mending of names knows only the usual types: it would take a drug for a mere noun.
            custom = any(mention.type not in TYPES.values() for mention in found or ())
            resolve(analysis, keep_names=given is not None or custom)
            analysed.append(Analysed(analysis, readings))
        return analysed

    def parse(self, documents: Sequence[Document], langs: Sequence[str]) -> list[Analysis]:
        """Parse all the passages of one language in one call."""
        cut = [passages(document) for document in documents]
        texts: dict[str, list[str]] = {}
        for lang, some in zip(langs, cut, strict=True):
            texts.setdefault(lang, []).extend(passage.text for passage in some)
        parses = {
            lang: iter(self._parser(lang).parse(some) if some else ())
            for lang, some in texts.items()
        }
        return [
            assemble(document, lang, some, list(islice(parses[lang], len(some))))
            for document, lang, some in zip(documents, langs, cut, strict=True)
        ]

    def analyse_alone(
        self,
        texts: Sequence[str],
        langs: Sequence[str],
        names: Sequence[Mapping[str, str]],
        *,
        standard: bool = False,
    ) -> list[Analysed]:
        """Analyse propositions, each by itself.

        `names` gives the types of the names in each. They come from its source, where the parser
        had more to go on. With `standard`, the relation model reads them too.
        """
        analyses = self.parse([Document("", text) for text in texts], langs)
        analysed = []
        for analysis, known in zip(analyses, names, strict=True):
            analysed.append(
                Analysed(analysis, self._read(analysis, name=False) if standard else None)
            )
            if known:
                impose(analysis, _with_known_names(analysis, known))
            resolve(analysis, keep_names=bool(known))
        return analysed

    def _parser(self, lang: str) -> Parser:
        """Offline, a missing parser costs only the documents in its language."""
        try:
            return self.parsers.get(lang)
        except EngineError as error:
            if self._options.offline:
                raise InputError(str(error)) from error
            raise

    def _read(self, analysis: Analysis, *, name: bool) -> "Readings | None":
        return self._finder.read(analysis, name=name) if is_used(self._options) else None

    @cached_property
    def _finder(self) -> "Finder":
        from kgbuild.extractors.standard.finder import Finder

        return Finder(self._options, self._notify, needed=is_general(self._options))

    @cached_property
    def _gliner(self) -> "GlinerNames":
        from kgbuild.extractors.gliner import GlinerNames

        return GlinerNames(self._options, self._notify)


def _with_known_names(analysis: Analysis, known: Mapping[str, str]) -> list[Mention]:
    """The known names, longest first, and then those of the parser's that overlap none."""
    candidates = [
        Mention(*match.span(), known[label], label)
        for label in sorted(known, key=len, reverse=True)
        for match in re.finditer(rf"(?<!\w){re.escape(label)}(?!\w)", analysis.document.text)
    ]
    for sentence in analysis.sentences:
        for entity in sentence.tree.entities:
            start, end = sentence.passage.locate(entity.words[0].start, entity.words[-1].end)
            candidates.append(Mention(start, end, entity.type, entity.label))
    kept: list[Mention] = []
    for mention in candidates:
        if all(mention.end <= other.start or other.end <= mention.start for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)
