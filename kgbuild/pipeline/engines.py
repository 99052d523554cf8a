"""Which engines a run uses. Naming them is instant; each is loaded when it is first needed."""

import hashlib
from collections.abc import Callable, MutableMapping
from functools import cached_property
from pathlib import Path

from kgbuild.claims.types import Propositioner
from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.core.records import digest
from kgbuild.extractors import registry, standard
from kgbuild.models import catalog, hub
from kgbuild.models.setup import (
    DEFAULT_EXTRACTOR_MODELS,
    Setup,
    model_for,
    propositioner_for,
    shown,
)
from kgbuild.pipeline.analyser import Analyser
from kgbuild.pipeline.extraction import Extraction


class Engines:
    def __init__(
        self,
        options: Options,
        notify: Callable[[str], None],
        replies: MutableMapping[str, str] | None,
    ) -> None:
        check(options)
        self.options = options
        self.analyser = Analyser(options, notify)
        self.propositioner_name = propositioner_for(options)
        self._setup = Setup(options, notify, replies)

    @cached_property
    def propositioner(self) -> Propositioner:
        if self.propositioner_name == "model":
            from kgbuild.propositions.model import ModelPropositioner

            return ModelPropositioner(self._setup)
        from kgbuild.propositions.rules import RulePropositioner

        return RulePropositioner(self.options)

    @cached_property
    def extraction(self) -> Extraction:
        reads_trees = self.options.extractor == "rules"
        return Extraction(registry.load(self._setup), self.analyser, reads_trees)

    def names(self) -> dict[str, str]:
        options = self.options
        names = {"parser": options.parser}
        if options.parser_model:
            names["parser"] += f" ({options.parser_model})"
        if options.ner != "parser":
            names["ner"] = options.ner
        names |= {"propositioner": self.propositioner_name, "extractor": options.extractor}
        for role, (model, url) in self._models().items():
            names[role] += f" ({' at '.join(filter(None, (model, url and shown(url))))})"
        if _maps(options):
            names["extractor"] += " with the schema mapper"
        if standard.is_used(options):
            names["relations"] = options.relation_model or standard.NAME
        if options.extractor == "glirel":
            names["extractor"] += ", non-commercial use only (CC BY-NC-SA 4.0)"
        return names

    def fingerprint(self) -> str:
        options = self.options
        local = [model for model, url in self._models().values() if model and not url]
        if _maps(options):
            from kgbuild.extractors.mapper import MODELS

            local += [*MODELS, *filter(None, [options.extractor_model])]
        own = []
        if standard.is_used(options):
            local += [catalog.ENGLISH_ENCODER, catalog.MULTILINGUAL_ENCODER]
            own = (
                sorted(Path(options.relation_model).glob("*.npz")) if options.relation_model else []
            )
        return digest(
            self.names(),
            self.analyser.parsers.fingerprint(),
            [hub.revision(model) for model in local],
            [_content(path) for path in (options.schema, options.prompt, *map(str, own)) if path],
            registry.version(options.extractor),
        )

    def _models(self) -> dict[str, tuple[str, str | None]]:
        """The model and the server of each role that has either."""
        roles = ("propositioner", "extractor", "ner")
        models = {role: model_for(role, self.options) for role in roles}
        return {role: pair for role, pair in models.items() if any(pair)}


def check(options: Options) -> None:
    """Refuse options that would be ignored, before any work is done."""
    choices = {
        "mode": ("direct", "prop", "comb", "union"),
        "propositioner": ("auto", "model", "rules"),
        "unit": ("sentence", "passage", "document"),
        "ner": ("parser", "gliner"),
    }
    for name, allowed in choices.items():
        if (value := getattr(options, name)) not in allowed:
            raise UsageError(f"--{name} cannot be '{value}'. Choose from: {', '.join(allowed)}")
    registry.check(options.extractor)
    if options.depth < 0:
        raise UsageError("--depth cannot be negative")
    modelled = propositioner_for(options) == "model"
    prompted = options.extractor == "llm"
    needs = {
        "propositioner_model": (modelled, "--propositioner model"),
        "propositioner_url": (modelled, "--propositioner model"),
        "extractor_url": (prompted, "--extractor llm"),
        "extractor_model": (
            options.extractor in DEFAULT_EXTRACTOR_MODELS or _maps(options),
            "--extractor llm, glirel or gliner, or a schema",
        ),
        "prompt": (prompted or modelled, "--extractor llm or --propositioner model"),
        "relation_model": (standard.is_used(options), "the standard relations"),
        "ner_model": (options.ner == "gliner", "--ner gliner"),
        "entity_types": ("gliner" in (options.ner, options.extractor), "--ner gliner"),
    }
    for name, (met, wanted) in needs.items():
        if getattr(options, name) and not met:
            raise UsageError(f"--{name.replace('_', '-')} has no effect without {wanted}")
    for url in filter(None, (options.propositioner_url, options.extractor_url)):
        shown(url)
    if options.relation_model and not any(Path(options.relation_model).glob("*.npz")):
        raise UsageError(
            f"{options.relation_model} is not a folder made by 'kgbuild train relations'"
        )
    if options.prompt:
        from kgbuild.models.llm.prompts import for_run

        for_run(options)
    if options.schema or options.relations:
        from kgbuild.schema import load_schema

        load_schema(options)


def _maps(options: Options) -> bool:
    """Whether the rules' claims go through the schema mapper."""
    closed = options.extractor == "rules" and bool(options.schema or options.relations)
    return closed and not standard.is_general(options)


def _content(path: str) -> str | None:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        return None  # the name of a shipped schema
