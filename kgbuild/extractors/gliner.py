"""GLiNER: names of any type for the other engines, or names and relations in one joint model."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kgbuild.claims.types import Claim, Unit
from kgbuild.core.errors import EngineError, require
from kgbuild.core.options import Options
from kgbuild.extractors.encoders import BATCH, WORD, Budget, threshold
from kgbuild.extractors.entity_pairs import Scored, Span, best_claims
from kgbuild.models import hub
from kgbuild.models.llm import local
from kgbuild.models.setup import Setup, model_for
from kgbuild.schema import Schema, general_schema, load_schema
from kgbuild.schema.model import BUILT_IN_TYPES, built_in_type, in_words
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.entities import Mention

NAMES = {
    "person": "PERSON",
    "organization": "ORG",
    "location": "PLACE",
    "event": "EVENT",
    "work of art": "WORK",
    "product": "PRODUCT",
}
VALUES = {"date": "DATE", "number": "NUMBER"}

# A text's number, where a window of it starts, and the window's text.
Window = tuple[int, int, str]


class GlinerNames:
    """`--ner gliner`."""

    def __init__(self, options: Options, notify: Callable[[str], None]) -> None:
        self._types = _types(options, load_schema(options), NAMES)
        self._model, self._budget = _load("ner", Setup(options, notify))

    def mentions(self, analysis: Analysis) -> list[Mention]:
        sentences = analysis.sentences
        starts = [sentence.tree.words[0].start for sentence in sentences]
        texts = [s.passage.text[s.tree.words[0].start : s.tree.words[-1].end] for s in sentences]
        found = []
        for labels in self._budget.groups(list(self._types)):
            if not (windows := list(_windows(texts, labels, self._budget))):
                continue
            names = self._model.inference([w[2] for w in windows], labels, batch_size=BATCH)
            for (n, offset, _), some in zip(windows, names, strict=True):
                for name in some:
                    span = (starts[n] + offset + name[edge] for edge in ("start", "end"))
                    start, end = sentences[n].passage.locate(*span)
                    found.append((name["score"], Mention(start, end, self._types[name["label"]])))
        # Of two types for one span, `impose` keeps the first.
        return [mention for _, mention in sorted(found, key=lambda pair: -pair[0])]


class GlinerExtractor:
    """`--extractor gliner`."""

    name = "gliner"

    def __init__(self, setup: Setup) -> None:
        self._schema = load_schema(setup.options) or general_schema()
        self._relations = {relation.words: relation for relation in self._schema.relations}
        wanted = {built_in_type(kind) for r in self._schema.relations for kind in r.object_types}
        values = {label: kind for label, kind in VALUES.items() if kind in wanted}
        self._types = _types(setup.options, self._schema, NAMES | values)
        self._threshold = threshold(setup.options)
        self._model, self._budget = _load("extractor", setup)
        if not hasattr(self._model, "predict_relations"):
            raise EngineError(
                f"{model_for('extractor', setup.options)[0]} finds names, but no relations. "
                "Give --extractor-model a joint (relex) checkpoint, or use this one as --ner-model"
            )

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        scored: list[list[Scored]] = [[] for _ in units]
        types = list(self._types)
        for labels in self._budget.groups(list(self._relations), share=0.35):
            windows = list(_windows([unit.text for unit in units], types + labels, self._budget))
            if not windows:
                continue
            _, relations = self._model.inference(
                [text for _, _, text in windows],
                types,
                relations=labels,
                relation_threshold=self._threshold,
                batch_size=BATCH,
            )
            for (n, offset, _), rows in zip(windows, relations, strict=True):
                scored[n] += [self._scored(row, offset) for row in rows]
        return [best_claims(self._schema, some) for some in scored]

    def _scored(self, row: dict[str, Any], offset: int) -> Scored:
        subject, target = (
            Span(
                offset + e["start"], offset + e["end"], e["text"], self._types[e["type"]], e["text"]
            )
            for e in (row["head"], row["tail"])
        )
        return float(row["score"]), self._relations[row["relation"]], subject, target


def _types(options: Options, schema: Schema | None, usual: dict[str, str]) -> dict[str, str]:
    """Each label for the model, with the type that it stands for."""
    own = {in_words(kind.name): kind.name for kind in schema.types} if schema else {}
    if not options.entity_types:
        return usual | own
    known = {name.lower(): name for name in BUILT_IN_TYPES} | NAMES | {"organisation": "ORG"} | own
    return {in_words(name): known.get(in_words(name), name) for name in options.entity_types}


def _windows(texts: Sequence[str], labels: list[str], budget: Budget) -> Iterator[Window]:
    for number, text in enumerate(texts):
        words = list(WORD.finditer(text))
        for window in budget.windows([word[0] for word in words], labels):
            start = words[window.start].start()
            yield number, start, text[start : words[window.stop - 1].end()]


def _load(role: str, setup: Setup) -> tuple[Any, Budget]:
    options = setup.options
    gliner = require("gliner", "gliner")
    local.quieten()
    name, _ = model_for(role, options)
    folder = hub.folder_of(name, f"--{role}-model", "gliner", options.offline, setup.notify)
    try:
        config = json.loads((folder / "gliner_config.json").read_bytes())
        if not (config.get("encoder_config") and (folder / "tokenizer_config.json").exists()):
            # An older checkpoint takes its tokenizer and its encoder's shape from its backbone.
            hub.backbone(config["model_name"], folder, options.offline, setup.notify)
        with warnings.catch_warnings(action="ignore"):
            model = gliner.GLiNER.from_pretrained(str(folder), strict=True, local_files_only=True)
        model = model.to(local.device()).float().eval()
    except EngineError:
        raise
    except Exception as error:  # each file format has errors of its own
        cause = hub.first_line(error)
        raise EngineError(f"cannot load {name} as a GLiNER checkpoint: {cause}") from error
    tokenizer = model.data_processor.transformer_tokenizer
    return model, Budget(tokenizer, model.config.encoder_config, model.config.max_len)
