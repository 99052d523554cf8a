"""Propositions from a language model, which reads whole passages so as to resolve references."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kgbuild.claims import grounding
from kgbuild.claims.recording import set_aside
from kgbuild.claims.reply_counts import account, limit_for
from kgbuild.claims.types import Unit
from kgbuild.claims.units import by_passage, stretch, windows
from kgbuild.core.limits import PROPOSITIONS_PER_SENTENCE
from kgbuild.core.options import Options
from kgbuild.core.outcome import Result
from kgbuild.models import catalog, hub
from kgbuild.models.llm import prompts, replies
from kgbuild.models.llm.generation import Model
from kgbuild.models.llm.messages import Reply, Request
from kgbuild.models.setup import Setup, model_for
from kgbuild.propositions.recursion import Atom, atoms
from kgbuild.syntax.analysis import Analysis

# Small models lose their place in longer passages.
WINDOW = 160

Answers = dict[str, tuple[Reply, replies.Parsed[str]]]


class ModelPropositioner:
    name = "model"

    def __init__(self, setup: Setup) -> None:
        self.template = _template(setup.options)
        self.model = Model(setup, "propositioner", bare=self.template == prompts.shipped("atomize"))
        # A student drops the end of a text that is longer than any it was trained on.
        longest = hub.student_card(self.model.name).get("longest_text")
        self._window = min(WINDOW, longest) if isinstance(longest, int) else WINDOW

    def atomize(self, jobs: Sequence[tuple[Analysis, Result]], depth: int) -> list[list[Unit]]:
        seeds = [seeds_of(analysis, result, self._window) for analysis, result in jobs]
        texts = [seed.text for some in seeds for seed in some]
        split, answers = self.split(texts, depth)
        found = dict(zip(texts, split, strict=True))
        for some in seeds:
            for seed in some:
                _account(seed, answers, depth)
        return [[u for seed in some for u in _units(seed, found[seed.text])] for some in seeds]

    def split(self, texts: Sequence[str], depth: int) -> tuple[list[list[Atom[str]]], Answers]:
        """Algorithm 1 on plain texts, with every reply that it took."""
        answers: Answers = {}

        def level(items: Sequence[str]) -> list[Sequence[str] | None]:
            seeding = not answers
            requests = [self.request(item, likely_atomic=not seeding) for item in items]
            answers.update(zip(items, self.model.ask(requests, replies.sentences), strict=True))
            return [_parts(item, answers[item][1]) for item in items]

        return atoms(texts, level, depth, most=PROPOSITIONS_PER_SENTENCE), answers

    def request(self, text: str, likely_atomic: bool = False) -> Request:
        guess = json.dumps([text], ensure_ascii=False) if likely_atomic else ""
        return Request(prompts.fill(self.template, text=text), limit_for(text), guess)


def seeds_of(analysis: Analysis, result: Result, most: int = WINDOW) -> list[Unit]:
    """The passages for the model to read. Given a bare heading, it would make a sentence up."""
    return [
        stretch(analysis, window, result)
        for sentences in by_passage(analysis.sentences)
        if sentences[0].passage.kind not in ("heading", "cell")
        or any(word.pos in ("VERB", "AUX") for s in sentences for word in s.tree.words)
        for window in windows(sentences, most)
    ]


def _parts(text: str, parsed: replies.Parsed[str]) -> Sequence[str] | None:
    # A reply that broke off after repeating its text does not prove that nothing was to follow.
    if parsed.fault or (parsed.partial and parsed.items == (text,)):
        return None
    return parsed.items


def _account(seed: Unit, answers: Answers, depth: int) -> None:
    """Retrace the recursion for one seed, to count its replies on its own document."""

    def level(texts: Sequence[str]) -> list[Sequence[str] | None]:
        for text in texts:
            account(replace(seed, text=text), "propositioner", *answers[text])
        return [_parts(text, answers[text][1]) for text in texts]

    atoms([seed.text], level, depth, most=PROPOSITIONS_PER_SENTENCE)


def _units(seed: Unit, found: Sequence[Atom[str]]) -> list[Unit]:
    units = []
    for atom in found:
        sentences = grounding.align(atom.item, seed.sentences)
        unit = Unit(
            atom.item,
            seed.analysis,
            sentences,
            seed.result,
            proposition=True,
            depth=atom.depth,
            atomic=atom.atomic,
            stance=grounding.stance_of(atom.item, sentences),
        )
        title = seed.analysis.document.title or ""
        reason = grounding.invented(atom.item, seed.sentences, title)
        if len(sentences) == 1:
            reason = reason or grounding.misattributed(atom.item, sentences[0])
        if atom.atomic and reason:
            set_aside(unit, "propositioner", reason)
        else:
            units.append(unit)
    return sorted(units, key=lambda unit: unit.sentences[0].index)


def _template(options: Options) -> str:
    """The prompt that the model was trained on, or instructions for one that was not."""
    if options.prompt and options.extractor != "llm":
        return prompts.for_run(options) or ""
    model, _ = model_for("propositioner", options)
    # In the hub's cache a model's name is that of a folder above its own.
    name = (model if "models--" in model else Path(model).name).lower()
    if "propositionizer" in name:
        return prompts.shipped("densex")
    distilled = (
        "proposition" in name
        or model == str(catalog.pulled("propositioner"))
        or hub.student_card(model)
    )
    return prompts.shipped("atomize" if distilled else "propositions")
