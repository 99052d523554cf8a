"""Estimates a run's downloads, requests and time from the text alone, without parsing it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from kgbuild.claims.units import WINDOW
from kgbuild.core.options import Options
from kgbuild.core.records import Document, Proposition
from kgbuild.documents.language import language_of
from kgbuild.documents.passages import passages
from kgbuild.extractors import standard
from kgbuild.extractors.standard import stored
from kgbuild.models import encoder, needs
from kgbuild.models.needs import Need
from kgbuild.models.setup import model_for, propositioner_for
from kgbuild.parsing.registry import Parsers
from kgbuild.propositions import model as model_propositioner
from kgbuild.runtime import machine

# Round figures for one core of a laptop, and for news and filings.
_START_SECONDS = 4
_WORDS_A_SECOND = 2000
_PROPOSITIONS_A_SENTENCE = 2
_PAIRS_A_TEXT = 3
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?][\"”»)]?\s+(?=[A-ZÀ-Þ])")
_EXTRAS = {"glirel": "gliner", "gliner": "gliner"}


@dataclass(slots=True)
class Work:
    """`documents` and `words` count all of the input; `left`, only what is not cached."""

    documents: Counter[str] = field(default_factory=Counter)  # by language
    words: int = 0
    cached: int = 0
    languages: set[str] = field(default_factory=set)
    left: Counter[str] = field(default_factory=Counter)

    @property
    def words_left(self) -> int:
        return self.left["words"]

    def add(self, item: Document | list[Proposition], options: Options, cached: bool) -> None:
        """A document, or one document's propositions."""
        if isinstance(item, Document):
            lang, texts = language_of(item, options.lang), [p.text for p in passages(item)]
        else:
            lang, texts = options.lang or item[0].source.lang or "en", [p.text for p in item]
        sizes = [len(text.split()) for text in texts]
        self.documents[lang] += 1
        self.words += sum(sizes)
        self.cached += cached
        if cached:
            return
        self.languages.add(lang)
        self.left.update(words=sum(sizes), characters=sum(map(len, texts)))
        if not isinstance(item, Document):
            self.left["given"] += len(texts)
            return
        self.left.update(
            sentence=sum(1 + len(_SENTENCE_END.findall(text)) for text in texts),
            passage=len(texts),
            document=ceil(sum(sizes) / WINDOW),
            seeds=sum(ceil(size / model_propositioner.WINDOW) for size in sizes),
        )


def needs_of(work: Work, options: Options) -> list[Need]:
    """The models and extras that the uncached documents call for."""
    found = [need for lang in sorted(work.languages) for need in _for_language(lang, options)]
    for role in _roles(options) if work.languages else ():
        model, url = model_for(role, options)
        if model and not url:
            engine = options.ner if role == "ner" else getattr(options, role)
            found += [needs.hub_model(model)]
            found += [needs.extra(_EXTRAS.get(engine, "neural"))] if engine != "rules" else []
    return list(dict.fromkeys(found))


def _for_language(lang: str, options: Options) -> list[Need]:
    name = Parsers(options).name(lang)
    found = [needs.parser(name) if options.parser == "spacy" else needs.extra(options.parser)]
    if name.endswith("_trf"):
        found.append(needs.extra("trf"))
    if standard.is_used(options):
        path = stored.path_for(lang, options.relation_model)
        found.append(needs.hub_model(stored.load(path, weights=False).base))
    elif options.extractor == "rules" and (options.schema or options.relations):
        default = encoder.ENGLISH if lang == "en" else encoder.MULTILINGUAL
        found.append(needs.hub_model(options.extractor_model or default))
        found.append(needs.parser(Parsers(Options()).name("en")))  # it reads the schema's names
    return found


def _roles(options: Options) -> list[str]:
    return ["ner", "extractor", *([] if options.mode == "direct" else ["propositioner"])]


def requests(work: Work, options: Options) -> dict[str, int]:
    """The prompts for each role that a language model plays. Cached replies make them fewer."""
    left, counts = work.left, {}
    propositions = 0 if options.mode == "direct" else _PROPOSITIONS_A_SENTENCE * left["sentence"]
    if propositions and propositioner_for(options) == "model":
        # Each passage is split, and each proposition is then sent to see that it is stable.
        counts["propositioner"] = left["seeds"] + propositions * (options.depth > 0)
    if options.extractor == "llm":
        direct = left[options.unit] if options.mode in ("direct", "union") else 0
        pairs = _PAIRS_A_TEXT if options.schema or options.relations else 1
        counts["extractor"] = (left["given"] + propositions + direct) * pairs
    return counts


def workers(work: Work, options: Options) -> int:
    return machine.default_workers(options, propositioner_for(options), work.left["characters"])


def is_timed(options: Options) -> bool:
    """Whether `seconds` covers the run. A neural engine's speed depends on its hardware."""
    return machine.is_light(options, propositioner_for(options))


def seconds(work: Work, workers: int) -> float:
    start = _START_SECONDS * len(work.languages)
    return start + work.words_left / _WORDS_A_SECOND / workers
