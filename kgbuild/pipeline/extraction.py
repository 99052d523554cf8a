"""Running any extractor on any unit, so that every claim ends up checked against the source."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from kgbuild.claims.recording import names_in
from kgbuild.claims.types import Claim, Extractor, Found, Unit
from kgbuild.claims.units import stretch
from kgbuild.core.records import Document
from kgbuild.pipeline.analyser import Analyser


class Extraction:
    """An extractor that `reads_trees` gives labelled claims; any other gives bare strings."""

    def __init__(self, extractor: Extractor, analyser: Analyser, reads_trees: bool) -> None:
        self._extractor = extractor
        self._analyser = analyser
        self._reads_trees = reads_trees

    def find(self, units: Sequence[Unit]) -> list[list[Found]]:
        """Each unit's claims, with the sentences that bear them out."""
        if self._reads_trees and all(unit.tree is not None for unit in units):
            pairs = zip(units, self._extractor.extract(units), strict=True)
            # The rules read the source's own parse, so there is nothing to check.
            return [[(unit, claim) for claim in claims] for unit, claims in pairs]
        from kgbuild.claims.grounding import ground

        claims = self._from_parses(units) if self._reads_trees else self._from_strings(units)
        return [ground(unit, some) for unit, some in zip(units, claims, strict=True)]

    def _from_parses(self, units: Sequence[Unit]) -> list[list[Claim]]:
        """A model's propositions have no trees, so they are parsed for the rules."""
        analysed = self._analyser.analyse_alone(
            [unit.text for unit in units],
            [unit.analysis.lang for unit in units],
            [names_in(unit) for unit in units],
        )
        analyses = [analysis for analysis, _ in analysed]
        parsed = [
            replace(stretch(analysis, [sentence], unit.result), proposition=True)
            for unit, analysis in zip(units, analyses, strict=True)
            for sentence in analysis.sentences
        ]
        found = iter(self._extractor.extract(parsed))
        return [[c for some in islice(found, len(a.sentences)) for c in some] for a in analyses]

    def _from_strings(self, units: Sequence[Unit]) -> list[list[Claim]]:
        from kgbuild.extractors.bare_claims import as_sentence, worded

        claims = self._extractor.extract(units)
        texts = [Document("", as_sentence(claim)) for some in claims for claim in some]
        langs = [u.analysis.lang for u, some in zip(units, claims, strict=True) for _ in some]
        parses = iter(self._analyser.parse(texts, langs))
        return [[worded(claim, next(parses)) for claim in some] for some in claims]
