"""From documents to propositions and triples, in the four modes."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, islice
from typing import TYPE_CHECKING, Literal, TypeAlias

from kgbuild.claims import recording
from kgbuild.claims.types import Found, Unit
from kgbuild.claims.units import direct_units
from kgbuild.core.options import Mode, Options
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document, Proposition, Triple
from kgbuild.documents.language import language_of
from kgbuild.extractors import standard, structured
from kgbuild.pipeline import given_propositions, modes
from kgbuild.pipeline.analyser import Analysed
from kgbuild.pipeline.containment import Job, contained
from kgbuild.pipeline.engines import Engines
from kgbuild.pipeline.joining import join, outside
from kgbuild.scoring.confidence import scored
from kgbuild.scoring.defaults import doubtful
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.entities import Mention

if TYPE_CHECKING:
    from kgbuild.extractors.standard.finder import Readings

Stage: TypeAlias = Literal["triples", "propositions"]
Mentions: TypeAlias = Mapping[str, Sequence[Mention]]


@dataclass(slots=True)
class _Work:
    """A document on its way through the stages."""

    analysis: Analysis
    readings: "Readings | None"
    result: Result
    atoms: list[Unit] = field(default_factory=list)


class Pipeline:
    """The engines that `options` names, each loaded when it is first needed.

    `notify` shows the user a line, and `replies` keeps the answers of prompted models.
    """

    def __init__(
        self,
        options: Options,
        notify: Callable[[str], None] = lambda line: None,
        replies: MutableMapping[str, str] | None = None,
    ) -> None:
        self.options = options
        self._engines = Engines(options, notify, replies)

    @property
    def engines(self) -> dict[str, str]:
        """The name of each engine in use. Loads nothing."""
        return self._engines.names()

    def fingerprint(self) -> str:
        """Changes with the models' revisions and the schema's and prompt's text. Loads nothing."""
        return self._engines.fingerprint()

    def analyse(
        self, documents: Sequence[Document], mentions: Mentions | None = None
    ) -> list[Analysis]:
        """Parse documents and resolve their references. `mentions` replaces the names found."""
        return [analysis for analysis, _ in self._analyse(documents, mentions)]

    def _analyse(self, documents: Sequence[Document], mentions: Mentions | None) -> list[Analysed]:
        langs = [language_of(document, self.options.lang) for document in documents]
        return self._engines.analyser.read(documents, langs, mentions)

    def process(
        self,
        records: Sequence[Document | Proposition],
        *,
        stage: Stage = "triples",
        mentions: Mentions | None = None,
    ) -> list[Result]:
        """One result for each document, and for each run of one document's propositions."""
        results = []
        for _, jobs in groupby(_jobs(records), key=type):
            results += contained(partial(self._run, stage=stage, mentions=mentions), list(jobs))
        return results

    def _run(self, jobs: list[Job], stage: Stage, mentions: Mentions | None) -> list[Result]:
        if documents := [job for job in jobs if isinstance(job, Document)]:
            results = self._from_documents(documents, stage, mentions)
        else:
            results = self._from_propositions([j for j in jobs if isinstance(j, list)], stage)
        for result in results:
            result.triples = list(map(recording.with_values, result.triples))
            result.doubtful = doubtful(result.triples, self.options)
            recording.tally(result)
        return results

    def _from_documents(
        self, documents: list[Document], stage: Stage, mentions: Mentions | None
    ) -> list[Result]:
        works = [
            _Work(analysis, readings, Result(analysis.document.id, analysis.lang))
            for analysis, readings in self._analyse(documents, mentions)
        ]
        for work in works:
            recording.count_sentences(work.result, work.analysis)
            recording.note_removed(work.result, work.analysis.document)
        unsplit = ("direct", "comb") if standard.is_general(self.options) else ("direct",)
        if stage == "propositions" or self.options.mode not in unsplit:
            self._atomize(works)
        if stage == "triples":
            self._find_triples(works)
        else:
            name = self._engines.propositioner_name
            for work in works:
                work.result.propositions = recording.propositions(work.atoms, name)
        return [work.result for work in works]

    def _atomize(self, works: list[_Work]) -> None:
        jobs = [(work.analysis, work.result) for work in works]
        found = self._engines.propositioner.atomize(jobs, self.options.depth)
        for work, units in zip(works, found, strict=True):
            work.atoms = units
            recording.count_propositions(work.result, units)

    def _find_triples(self, works: list[_Work]) -> None:
        from_props = self._extract([[u for u in work.atoms if u.atomic] for work in works])
        direct = self._extract(list(map(self._direct_units, works, from_props)))
        names = self._engines.propositioner_name, self.options.extractor
        for work, first, second in zip(works, from_props, direct, strict=True):
            found = modes.combine(self.options.mode, first, second)
            laid_out = self._structured(work.analysis)
            stated = outside(laid_out, self._standard(work, self.options.mode))
            work.result.triples = join(
                recording.triples(scored(found, stated), *names),
                laid_out,
                recording.triples(scored(stated, found), names[0], standard.NAME),
            )
            recording.note_barren(work.result, work.analysis)

    def _structured(self, analysis: Analysis) -> list[Triple]:
        """Tables, headers and signatures have no propositions, so every mode reads them alike."""
        options = self.options
        if standard.is_general(options):
            return [t for t in structured.find(analysis) if t.standard and self._wants(t.relation)]
        if options.extractor != "rules" or options.schema or options.relations:
            return []
        return [t for t in structured.find(analysis) if options.standard or not t.standard]

    def _wants(self, relation: str) -> bool:
        return not self.options.relations or relation in self.options.relations

    def _standard(self, work: _Work, mode: Mode) -> list[Found]:
        if work.readings is None:
            return []
        if work.readings.warning and work.readings.warning not in work.result.warnings:
            work.result.warnings.append(work.readings.warning)
        found = work.readings.claims(mode, [u for u in work.atoms if u.atomic], work.result)
        found = [
            (unit, claim)
            for unit, claim in found
            if self._wants(claim.relation)
            and claim.confidence >= (self.options.schema_threshold or 0)
        ]
        return modes.combine("union", found, [])

    def _direct_units(self, work: _Work, from_props: list[Found]) -> list[Unit]:
        if self.options.mode == "prop":
            return []
        sentences = work.analysis.sentences
        if self.options.mode == "comb":
            sentences = modes.holes(sentences, from_props)
        size = "sentence" if self.options.extractor == "rules" else self.options.unit
        return direct_units(work.analysis, sentences, work.result, size)

    def _from_propositions(self, runs: list[list[Proposition]], stage: Stage) -> list[Result]:
        results = [Result(run[0].source.doc, run[0].source.lang) for run in runs]
        for run, result in zip(runs, results, strict=True):
            result.counts["propositions"] = len(run)
            if stage == "propositions":
                result.propositions = run
        if stage == "triples":
            self._find_in_propositions(runs, results)
        return results

    def _find_in_propositions(self, runs: list[list[Proposition]], results: list[Result]) -> None:
        records = [record for run in runs for record in run]
        homes = [result for run, result in zip(runs, results, strict=True) for _ in run]
        analysed = given_propositions.analysed(records, self._engines.analyser, self.options.lang)
        works = [_Work(*both, result) for both, result in zip(analysed, homes, strict=True)]
        found = self._extract([given_propositions.units(w.analysis, w.result) for w in works])
        for record, work, claims in zip(records, works, found, strict=True):
            stated = self._standard(work, "direct")
            for some, name in (
                (scored(claims, stated), self.options.extractor),
                (scored(stated, claims), standard.NAME),
            ):
                work.result.triples += given_propositions.triples(some, record, name)
        for result in results:
            made = recording.distinct(result.triples)
            result.triples = join(
                [t for t in made if not t.standard], [t for t in made if t.standard]
            )

    def _extract(self, groups: list[list[Unit]]) -> list[list[Found]]:
        """Each group's claims, from one call to the extractor."""
        if standard.is_general(self.options):
            return [[] for _ in groups]
        groups = [[unit for unit in group if not unit.sentences[0].is_header] for group in groups]
        units = [unit for group in groups for unit in group]
        found = iter(self._engines.extraction.find(units) if units else ())
        return [[f for some in islice(found, len(group)) for f in some] for group in groups]


def _jobs(records: Sequence[Document | Proposition]) -> Iterator[Job]:
    run: list[Proposition] = []
    for record in records:
        if run and (isinstance(record, Document) or record.source.doc != run[0].source.doc):
            yield run
            run = []
        if isinstance(record, Document):
            yield record
        else:
            run.append(record)
    if run:
        yield run
