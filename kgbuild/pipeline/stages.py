"""From documents to propositions and triples, in the four modes."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Literal, TypeAlias

from kgbuild.claims import recording
from kgbuild.claims.types import Found, Unit
from kgbuild.claims.units import direct_units
from kgbuild.core.errors import EngineError, InputError, UsageError
from kgbuild.core.options import Options
from kgbuild.core.outcome import Failure, Result
from kgbuild.core.records import Document, Proposition
from kgbuild.documents.language import language_of
from kgbuild.pipeline import given_propositions, modes
from kgbuild.pipeline.engines import Engines
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.entities import Mention

Stage: TypeAlias = Literal["triples", "propositions"]
Mentions: TypeAlias = Mapping[str, Sequence[Mention]]
# One document, or a run of one document's proposition records.
Job: TypeAlias = Document | list[Proposition]


@dataclass(slots=True)
class _Work:
    """A document on its way through the stages."""

    analysis: Analysis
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
        langs = [language_of(document, self.options.lang) for document in documents]
        return self._engines.analyser.analyse(documents, langs, mentions)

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
            results += self._contained(list(jobs), stage, mentions)
        return results

    def _contained(self, jobs: list[Job], stage: Stage, mentions: Mentions | None) -> list[Result]:
        """Run a batch. If it breaks, run its halves, until the one job at fault is found."""
        try:
            return self._run(jobs, stage, mentions)
        except (EngineError, UsageError, MemoryError):
            raise
        except Exception as error:
            if len(jobs) == 1:
                return [_failed(jobs[0], error)]
        halves = jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :]
        return [result for half in halves for result in self._contained(half, stage, mentions)]

    def _run(self, jobs: list[Job], stage: Stage, mentions: Mentions | None) -> list[Result]:
        if documents := [job for job in jobs if isinstance(job, Document)]:
            results = self._from_documents(documents, stage, mentions)
        else:
            results = self._from_propositions([j for j in jobs if isinstance(j, list)], stage)
        for result in results:
            recording.tally(result)
        return results

    def _from_documents(
        self, documents: list[Document], stage: Stage, mentions: Mentions | None
    ) -> list[Result]:
        works = [_Work(a, Result(a.document.id, a.lang)) for a in self.analyse(documents, mentions)]
        for work in works:
            recording.count_sentences(work.result, work.analysis)
        if stage == "propositions" or self.options.mode != "direct":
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
            work.result.triples = recording.triples(found, *names)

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
            units = given_propositions.units(
                runs, results, self._engines.analyser, self.options.lang
            )
            found = self._extract([list(records) for records in units])
            for result, records, claims in zip(results, units, found, strict=True):
                result.triples = given_propositions.triples(claims, records, self.options.extractor)
        return results

    def _extract(self, groups: list[list[Unit]]) -> list[list[Found]]:
        """Each group's claims, from one call to the extractor."""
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


def _failed(job: Job, error: Exception) -> Result:
    name = job.id if isinstance(job, Document) else job[0].source.doc
    cause = str(error)
    if not isinstance(error, InputError):
        cause = f"an engine broke on this document ({type(error).__name__}: {error})"
    return Result(name, failures=[Failure(name, cause.removeprefix(f"{name}: "))])
