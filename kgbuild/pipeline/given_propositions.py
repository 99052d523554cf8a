"""Proposition records as input. They are taken as they stand, so that an analyst can edit them."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.claims import recording
from kgbuild.claims.types import Found, Unit
from kgbuild.claims.units import stretch
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document, Proposition, Triple
from kgbuild.core.stance import Stance
from kgbuild.documents.language import language_of
from kgbuild.pipeline import modes
from kgbuild.pipeline.analyser import Analysed, Analyser
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.commitment import stance_at


def analysed(
    records: Sequence[Proposition], analyser: Analyser, lang: str | None
) -> list[Analysed]:
    langs = [language_of(Document(r.source.doc, r.text, lang=r.source.lang), lang) for r in records]
    texts = [record.text for record in records]
    return analyser.analyse_alone(texts, langs, list(map(_names, records)), standard=True)


def units(analysis: Analysis, result: Result) -> list[Unit]:
    return [replace(stretch(analysis, [s], result), proposition=True) for s in analysis.sentences]


def triples(found: Sequence[Found], record: Proposition, extractor: str) -> list[Triple]:
    """One record's claims, each with its evidence, hedges and further fields."""
    extra = {key: value for key, value in record.extra.items() if key != "names"}
    made = []
    for unit, claim in modes.combine("prop", found, []):
        claim = replace(claim, stance=_hedged(claim.stance or Stance(), unit, record))
        new = recording.triple(claim, record.source, extractor, record.text, record.propositioner)
        made.append(replace(new, extra=extra))
    return made


def _names(record: Proposition) -> dict[str, str]:
    names = record.extra.get("names")
    if not isinstance(names, dict):
        return {}
    return {label: kind for label, kind in names.items() if label and isinstance(kind, str)}


def _hedged(own: Stance, unit: Unit, record: Proposition) -> Stance:
    """A claim's stance, under whatever the record says that its text does not."""
    worded = stance_at(unit.sentences[0].tree.root)
    negated = own.negated or (record.negated and not worded.negated)
    if record.modality in ("asserted", worded.modality):
        return replace(own, negated=negated)
    return Stance(negated, record.modality, record.context or own.context)
