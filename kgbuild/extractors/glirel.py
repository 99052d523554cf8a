"""GLiREL scores a schema's relations for every pair of known entities."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kgbuild.claims.types import Claim, Unit
from kgbuild.core.errors import EngineError, require
from kgbuild.extractors.encoders import BATCH, WORD, Budget, folded, threshold
from kgbuild.extractors.entity_pairs import Scored, Span, best_claims, spans_in
from kgbuild.models import hub
from kgbuild.models.llm import local
from kgbuild.models.setup import Setup, model_for
from kgbuild.schema import general_schema, load_schema


@dataclass(frozen=True, slots=True)
class _Window:
    """`spans` are keyed by their first and last word in `words`."""

    unit: int
    words: list[str]
    spans: dict[tuple[int, int], Span]


class GlirelExtractor:
    name = "glirel"

    def __init__(self, setup: Setup) -> None:
        self._schema = load_schema(setup.options) or general_schema()
        self._relations = {relation.words: relation for relation in self._schema.relations}
        self._threshold = threshold(setup.options)
        self._model = _load(setup)
        encoder = self._model.token_rep_layer.bert_layer
        self._budget = Budget(encoder.tokenizer, encoder.model.config, self._model.config.max_len)

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        scored: list[list[Scored]] = [[] for _ in units]
        for labels in self._budget.groups(list(self._relations)):
            windows = [w for n, unit in enumerate(units) for w in self._windows(n, unit, labels)]
            windows.sort(key=lambda window: len(window.words))
            for at in range(0, len(windows), BATCH):
                for window, found in self._predict(windows[at : at + BATCH], labels):
                    scored[window.unit].append(found)
        return [best_claims(self._schema, some) for some in scored]

    def _windows(self, number: int, unit: Unit, labels: list[str]) -> Iterator[_Window]:
        """Those with a pair in them: one with no entity would fail its whole batch."""
        tokens = list(WORD.finditer(unit.text))
        words = [folded(token[0]) for token in tokens]
        spans = {}
        for span in spans_in(unit):
            inside = [
                n for n, t in enumerate(tokens) if t.start() < span.end and span.start < t.end()
            ]
            if inside:
                spans[inside[0], inside[-1]] = span
        for window in self._budget.windows(words, labels):
            held = {
                (first - window.start, last - window.start): span
                for (first, last), span in spans.items()
                if first in window and last in window
            }
            if len(held) > 1:
                yield _Window(number, words[window.start : window.stop], held)

    def _predict(self, batch: list[_Window], labels: list[str]) -> Iterator[tuple[_Window, Scored]]:
        import torch

        with torch.no_grad():
            predictions = self._model.batch_predict_relations(
                [window.words for window in batch],
                labels,
                threshold=self._threshold,
                ner=[[[*at, s.type, s.text] for at, s in w.spans.items()] for w in batch],
                top_k=-1,
            )
        for window, rows in zip(batch, predictions, strict=True):
            for row in rows:
                # Spans go in with their last word, and come out with the one after it.
                ends = [
                    window.spans[row[end][0], row[end][1] - 1] for end in ("head_pos", "tail_pos")
                ]
                yield window, (float(row["score"]), self._relations[row["label"]], ends[0], ends[1])


def _load(setup: Setup) -> Any:
    """GLiREL's own `from_pretrained` fails with current versions of the hub's library."""
    options = setup.options
    glirel = require("glirel", "gliner")
    torch = require("torch", "gliner")
    require("loguru", "gliner").logger.disable("glirel")
    local.quieten()
    name, _ = model_for("extractor", options)
    folder = hub.folder_of(name, "--extractor-model", "gliner", options.offline, setup.notify)
    try:
        config = json.loads((folder / "glirel_config.json").read_bytes())
        if config.get("add_entity_markers"):
            raise EngineError(
                f"{name} was trained with entity markers, on which GLiREL 1.2.1 fails when it "
                "predicts. Give --extractor-model a checkpoint without add_entity_markers"
            )
        backbone = hub.backbone(config["model_name"], folder, options.offline, setup.notify)
        model = glirel.GLiREL(
            Namespace(**config | {"model_name": str(backbone), "fixed_relation_types": True})
        )
        if (path := folder / "pytorch_model.bin").exists():
            weights = torch.load(path, map_location="cpu", weights_only=True)
        else:
            weights = require("safetensors.torch", "gliner").load_file(folder / "model.safetensors")
        _fit_embeddings(model, weights)
        model.load_state_dict(weights, strict=True, assign=True)
        return model.to(local.device()).float().eval()
    except EngineError:
        raise
    except Exception as error:  # each file format has errors of its own
        cause = hub.first_line(error)
        raise EngineError(f"cannot load {name} as a GLiREL checkpoint: {cause}") from error


def _fit_embeddings(model: Any, weights: dict[str, Any]) -> None:
    """A checkpoint from another version of GLiREL may have more added tokens than this one adds."""
    encoder = model.token_rep_layer.bert_layer.model
    saved = weights.get("token_rep_layer.bert_layer.model.embeddings.word_embeddings.weight")
    if saved is not None and len(saved) != encoder.get_input_embeddings().num_embeddings:
        encoder.resize_token_embeddings(len(saved), mean_resizing=False)
