"""The schema mapper: labels the rule extractor's pairs with a schema's relations, or none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kgbuild.claims.types import Claim, Extractor, Unit
from kgbuild.core.options import Options
from kgbuild.models import encoder
from kgbuild.schema import Schema

if TYPE_CHECKING:
    from kgbuild.extractors.mapper.argument_pairs import Pair
    from kgbuild.extractors.mapper.paraphrases import Wording
    from kgbuild.extractors.mapper.scoring import Choice, Scorer

MODELS = (encoder.ENGLISH, encoder.MULTILINGUAL)
THRESHOLD = 0.5


class SchemaExtractor:
    """Wraps an extractor that reads trees. `--extractor-model` replaces the sentence encoder."""

    def __init__(
        self,
        inner: Extractor,
        schema: Schema,
        options: Options,
        notify: Callable[[str], None] = lambda line: None,
    ) -> None:
        self.name = inner.name
        self._inner = inner
        self._schema = schema
        self._options = options
        self._notify = notify
        given = options.schema_threshold
        self._threshold = THRESHOLD if given is None else given
        self._scorers: dict[bool, Scorer] = {}

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        from kgbuild.extractors.mapper.mapped_claims import claims_of

        chosen: list[list[tuple[Pair, Choice]]] = [[] for _ in units]
        for n, pair in self.pairs(units):
            chosen[n] += [(pair, c) for c in self.scorer(pair.lang).choose(pair, self._threshold)]
        return list(map(claims_of, chosen))

    def pairs(self, units: Sequence[Unit]) -> list[tuple[int, Pair]]:
        """The pairs to label, each with the index of its unit."""
        from kgbuild.extractors.mapper.argument_pairs import pairs_in

        claims = self._inner.extract(units)
        return [
            (n, pair)
            for n, unit in enumerate(units)
            for pair in pairs_in(unit, claims[n])
            if not (pair.link.is_loose and self._threshold)
        ]

    def scorer(self, lang: str) -> Scorer:
        from kgbuild.extractors.mapper import embeddings
        from kgbuild.extractors.mapper.features import Vocabulary
        from kgbuild.extractors.mapper.scoring import Scorer

        english = lang == "en"
        if english not in self._scorers:
            default = encoder.ENGLISH if english else encoder.MULTILINGUAL
            name = self._options.extractor_model or default
            full, static = embeddings.load(name, self._options.offline, self._notify)
            # Only the encoder's layers bring a word close to its translation.
            vocabulary = Vocabulary(self._schema, self._wordings, full, static if english else full)
            self._scorers[english] = Scorer(vocabulary, english)
        return self._scorers[english]

    @cached_property
    def _wordings(self) -> list[list[Wording]]:
        from kgbuild.extractors.mapper.paraphrases import wordings
        from kgbuild.parsing.registry import Parsers

        default = replace(self._options, parser="spacy", parser_model=None)
        return wordings(self._schema.relations, Parsers(default, self._notify).get("en"))
