"""Proposition records as input. They are taken as they stand, so that an analyst can edit them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from kgbuild.claims import recording
from kgbuild.claims.types import Found, Unit
from kgbuild.claims.units import stretch
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document, Proposition, Triple
from kgbuild.core.stance import Stance
from kgbuild.documents.language import language_of
from kgbuild.pipeline import modes
from kgbuild.pipeline.analyser import Analyser
from kgbuild.syntax.commitment import stance_at


def units(
    runs: Sequence[Sequence[Proposition]],
    results: Sequence[Result],
    analyser: Analyser,
    lang: str | None,
) -> list[dict[Unit, Proposition]]:
    """For each run, a unit for every sentence of its records, with the record that it is from."""
    records = [record for run in runs for record in run]
    langs = [language_of(Document(r.source.doc, r.text, lang=r.source.lang), lang) for r in records]
    texts = [record.text for record in records]
    analyses = iter(analyser.analyse_alone(texts, langs, list(map(_names, records))))
    return [
        {
            replace(stretch(analysis, [sentence], result), proposition=True): record
            for record, analysis in zip(run, analyses, strict=False)
            for sentence in analysis.sentences
        }
        for run, result in zip(runs, results, strict=True)
    ]


def triples(
    found: Sequence[Found], records: Mapping[Unit, Proposition], extractor: str
) -> list[Triple]:
    """The claims of one run, each with its record's evidence, hedges and further fields."""
    by_analysis = {unit.analysis: record for unit, record in records.items()}
    made = []
    for analysis, group in groupby(found, key=lambda pair: pair[0].analysis):
        record = by_analysis[analysis]
        extra = {key: value for key, value in record.extra.items() if key != "names"}
        for unit, claim in modes.combine("prop", list(group), []):
            claim = replace(claim, stance=_hedged(claim.stance or Stance(), unit, record))
            new = recording.triple(
                claim, record.source, extractor, record.text, record.propositioner
            )
            made.append(replace(new, extra=extra))
    return recording.distinct(made)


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
