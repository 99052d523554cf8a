"""A third party's extractor: a function from texts to triples of strings."""

from collections.abc import Sequence
from importlib.metadata import EntryPoint
from numbers import Real
from typing import Any

from kgbuild.claims.recording import set_aside
from kgbuild.claims.types import Claim, Unit
from kgbuild.core.errors import EngineError, InputError
from kgbuild.core.options import Options
from kgbuild.extractors.bare_claims import bare_claim
from kgbuild.extractors.entity_pairs import closed_claim, spans_in
from kgbuild.schema import load_schema

CONFIDENCE = 0.7


class PluginExtractor:
    def __init__(self, entry: EntryPoint, options: Options) -> None:
        self.name = entry.name
        self._schema = load_schema(options)
        try:
            self._function = entry.load()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise EngineError(f"cannot load the extractor {entry.name} ({cause})") from error
        if not callable(self._function):
            raise EngineError(f"the extractor {entry.name} ({entry.value}) is not a function")

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        found: dict[Unit, list[Any]] = {}
        for lang in dict.fromkeys(unit.analysis.lang for unit in units):
            some = [unit for unit in units if unit.analysis.lang == lang]
            found.update(zip(some, self._call([unit.text for unit in some], lang), strict=True))
        return [[c for row in found[unit] if (c := self._claim(unit, row))] for unit in units]

    def _call(self, texts: list[str], lang: str) -> list[list[Any]]:
        try:
            found = [list(rows) for rows in self._function(list(texts), lang)]
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"the extractor {self.name} failed ({cause})") from error
        if len(found) != len(texts):
            raise InputError(f"the extractor {self.name} did not give one list for each text")
        return found

    def _claim(self, unit: Unit, row: Any) -> Claim | None:
        outcome: Claim | str = "not (subject, predicate, object) with an optional confidence"
        if _well_formed(row):
            cells = tuple(" ".join((cell or "").split()) for cell in row[:3])
            confidence = float(row[3]) if len(row) > 3 else CONFIDENCE
            if self._schema:
                outcome = closed_claim(self._schema, cells, spans_in(unit), confidence)
            else:
                outcome = bare_claim(cells, confidence)
        if isinstance(outcome, Claim):
            return outcome
        set_aside(unit, "extractor", outcome, triple=ascii(row)[:500])
        return None


def _well_formed(row: Any) -> bool:
    if not isinstance(row, tuple | list) or len(row) not in (3, 4):
        return False
    subject, predicate, target, *score = row
    return (
        all(isinstance(text, str) and any(map(str.isalnum, text)) for text in (subject, predicate))
        and isinstance(target, str | None)
        and all(isinstance(number, Real) and 0 <= float(number) <= 1 for number in score)
    )
