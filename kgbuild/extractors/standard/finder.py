"""Loads the relation model for each language, and runs it over a document."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kgbuild.claims.types import Claim, Found, Unit
from kgbuild.core.errors import EngineError
from kgbuild.core.options import Mode, Options
from kgbuild.core.outcome import Result
from kgbuild.extractors.standard import stored
from kgbuild.extractors.standard.alignment import aligned
from kgbuild.extractors.standard.ends import Ends
from kgbuild.extractors.standard.model import Reading, RelationModel
from kgbuild.extractors.standard.naming import correct_names
from kgbuild.extractors.standard.reconciling import reconciled
from kgbuild.extractors.standard.segments import Segment, segments_of
from kgbuild.extractors.standard.statements import claims_in
from kgbuild.models import encoder
from kgbuild.syntax.analysis import Analysis


class Finder:
    """Without its encoder a run goes on and warns, unless the model is `needed`."""

    def __init__(self, options: Options, notify: Callable[[str], None], needed: bool) -> None:
        self._options, self._notify, self._needed = options, notify, needed
        self._models: dict[str, RelationModel | str] = {}

    def read(self, analysis: Analysis, *, name: bool) -> Readings:
        """The one pass over a parsed document. With `name`, it also corrects the parser's names."""
        segments = [s for s in segments_of(analysis.sentences) if s.may_hold_a_fact()]
        model = self._model(analysis.lang) if segments else None
        if not isinstance(model, RelationModel):
            return Readings(analysis, [], None, model)
        readings = [(s, reconciled(s, model.read(s.text, analysis.lang))) for s in segments]
        for segment, reading in readings if name else ():
            correct_names(segment, reading.mentions)
        return Readings(analysis, readings, model)

    def _model(self, lang: str) -> RelationModel | str:
        path = stored.path_for(lang, self._options.relation_model)
        if path.name not in self._models:
            try:
                base = stored.load(path, weights=False).base
                folder = encoder.fetch(base, self._options.offline, self._notify)
                self._models[path.name] = _loaded(path, path.stat().st_mtime_ns, folder)
            except EngineError as error:
                if self._needed or self._options.relation_model:
                    raise
                self._models[path.name] = f"standard relations are missing: {error}"
        return self._models[path.name]


@cache
def _loaded(path: Path, stamp: int, folder: Path) -> RelationModel:
    return RelationModel(stored.load(path), encoder.Checkpoint(folder))


@dataclass(slots=True)
class Readings:
    """What the model saw in one document. `warning` says why it saw nothing."""

    analysis: Analysis
    segments: list[tuple[Segment, Reading]]
    model: RelationModel | None
    warning: str | None = None

    def claims(self, mode: Mode, propositions: Sequence[Unit], result: Result) -> list[Found]:
        """Call it once references are resolved.

        `comb` reads only the sentences: that pass is made anyway, for the names, and a second one
        over the propositions costs more than it finds.
        """
        ends = Ends(self.analysis, self.segments)
        by_sentence = defaultdict(list)
        for unit in propositions if mode in ("prop", "union") else ():
            by_sentence[unit.sentences[0]].append(unit)
        found: list[Found] = []
        for segment, reading in self.segments:
            if mode != "prop":
                claims = claims_in(segment, reading.proposals, ends)
                found += [(self._unit(segment, claim, result), claim) for claim in claims]
            for unit in (u for s in segment.sentences for u in by_sentence.get(s, ())):
                assert self.model is not None
                proposals = list(aligned(self.model.read(unit.text, self.analysis.lang), segment))
                found += [(unit, claim) for claim in claims_in(segment, proposals, ends)]
        return found

    def _unit(self, segment: Segment, claim: Claim, result: Result) -> Unit:
        """The sentences or lines from the claim's first word to its last."""
        trees = {argument.word.tree for argument in claim.arguments if argument.word}
        places = [n for n, sentence in enumerate(segment.sentences) if sentence.tree in trees]
        sentences = tuple(segment.sentences[places[0] : places[-1] + 1])
        return Unit(segment.text, self.analysis, sentences, result)
