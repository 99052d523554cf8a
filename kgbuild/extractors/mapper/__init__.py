"""The semantic mapper: the rule extractor's pairs, labelled with a schema's relations or none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kgbuild.claims.types import Claim, Extractor, Unit
from kgbuild.core.options import Options
from kgbuild.schema import Schema

if TYPE_CHECKING:
    from kgbuild.extractors.mapper.argument_pairs import Pair
    from kgbuild.extractors.mapper.paraphrases import Wording
    from kgbuild.extractors.mapper.scoring import Choice, Scorer

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENTAILER = "cross-encoder/nli-deberta-v3-xsmall"
MODELS = (ENGLISH_ENCODER, MULTILINGUAL_ENCODER, ENTAILER)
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
        pairs = self.pairs(units)
        for lang in dict.fromkeys(pair.lang for _, pair in pairs):
            own = [(n, pair) for n, pair in pairs if pair.lang == lang]
            choices = self.scorer(lang).choose([pair for _, pair in own], self._threshold)
            for (n, pair), some in zip(own, choices, strict=True):
                chosen[n] += [(pair, choice) for choice in some]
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
        from kgbuild.extractors.mapper.features import Vocabulary
        from kgbuild.extractors.mapper.models import Encoder, Entailer, load
        from kgbuild.extractors.mapper.scoring import Scorer

        english = lang == "en"
        if english not in self._scorers:
            options, notify = self._options, self._notify
            name = options.extractor_model or (ENGLISH_ENCODER if english else MULTILINGUAL_ENCODER)
            encoder = load(Encoder, name, options.offline, notify)
            entailer = load(Entailer, ENTAILER, options.offline, notify) if english else None
            vocabulary = Vocabulary(self._schema, self._wordings, encoder)
            self._scorers[english] = Scorer(vocabulary, entailer)
        return self._scorers[english]

    @cached_property
    def _wordings(self) -> list[list[Wording]]:
        from kgbuild.extractors.mapper.paraphrases import wordings
        from kgbuild.parsing.registry import Parsers

        default = replace(self._options, parser="spacy", parser_model=None)
        return wordings(self._schema.relations, Parsers(default, self._notify).get("en"))
