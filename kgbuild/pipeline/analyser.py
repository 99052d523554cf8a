"""From documents to analyses: passages, parses, names and references."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.documents.passages import passages
from kgbuild.parsing.registry import Parsers
from kgbuild.references import resolve
from kgbuild.syntax.analysis import Analysis, assemble
from kgbuild.syntax.entities import TYPES, Mention, impose

if TYPE_CHECKING:
    from kgbuild.extractors.gliner import GlinerNames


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
        """Names are the given `mentions`, else GLiNER's if it was chosen, else the parser's."""
        analyses = self.parse(documents, langs)
        for analysis in analyses:
            given = (mentions or {}).get(analysis.document.id)
            found = given
            if given is None and self._options.ner == "gliner":
                found = self._gliner.mentions(analysis)
            if found is not None:
                impose(analysis, found)
            # The mending of names knows only the usual types: it would take a drug for a mere noun.
            custom = any(mention.type not in TYPES.values() for mention in found or ())
            resolve(analysis, keep_names=given is not None or custom)
        return analyses

    def parse(self, documents: Sequence[Document], langs: Sequence[str]) -> list[Analysis]:
        """Parse all the passages of one language in one call."""
        cut = [passages(document) for document in documents]
        texts: dict[str, list[str]] = {}
        for lang, some in zip(langs, cut, strict=True):
            texts.setdefault(lang, []).extend(passage.text for passage in some)
        parses = {
            lang: iter(self.parsers.get(lang).parse(some) if some else ())
            for lang, some in texts.items()
        }
        return [
            assemble(document, lang, some, list(islice(parses[lang], len(some))))
            for document, lang, some in zip(documents, langs, cut, strict=True)
        ]

    def analyse_alone(
        self, texts: Sequence[str], langs: Sequence[str], names: Sequence[Mapping[str, str]]
    ) -> list[Analysis]:
        """Analyse propositions, each by itself.

        `names` gives the types of the names in each. They come from its source, where the parser
        had more to go on.
        """
        analyses = self.parse([Document("", text) for text in texts], langs)
        for analysis, known in zip(analyses, names, strict=True):
            if known:
                impose(analysis, _with_known_names(analysis, known))
            resolve(analysis, keep_names=bool(known))
        return analyses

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
